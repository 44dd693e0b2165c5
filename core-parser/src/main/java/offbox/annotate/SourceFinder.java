package offbox.annotate;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.sources.TargetPaths;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/** Finds the source files that debug information names. */
public final class SourceFinder {
    private static final int MOST_INDEXED_FILES = 300_000;

    private final List<Path> given;
    private final @Nullable Path besideRecording;
    private final boolean useThisMachine;
    private @Nullable Map<String, List<Path>> givenByName;

    /** @param given folders, or single files */
    SourceFinder(List<Path> given, @Nullable Path besideRecording, boolean useThisMachine) {
        this.given = given;
        this.besideRecording = besideRecording;
        this.useThisMachine = useThisMachine;
    }

    /**
     * The folder in which the siblings of a file are found, now that the user has shown where it lies: with
     * /build/src/a.c at /home/me/app/src/a.c, that is /home/me/app.
     */
    public static Path folderFor(String recordedPath, Path located) {
        Path folder = located.toAbsolutePath().normalize();
        int shared = Math.max(1, sharedParts(recordedPath, folder));
        for (int up = 0; up < shared && folder.getParent() != null; up++) {
            folder = folder.getParent();
        }
        return folder;
    }

    @Nullable
    Path find(String path, @Nullable ResolvedBinary binary) {
        String normal = TargetPaths.normalize(path.replace('\\', '/'));
        Path found = byTail(given, normal, 1);
        if (found == null && binary != null) {
            found = binary.sourceFile(path);
        }
        if (found == null && besideRecording != null) {
            // Nobody vouches for this folder, so a mere main.c in it is not taken for the recorded one.
            found = byTail(List.of(besideRecording), normal, 2);
        }
        if (found == null) {
            found = deepInGiven(normal);
        }
        if (found == null && useThisMachine) {
            found = file(Path.of(""), path);
        }
        return found;
    }

    /** The longest end of the path that exists in any of the folders. */
    private static @Nullable Path byTail(List<Path> folders, String path, int leastParts) {
        List<String> parts = List.of(path.split("/", -1));
        for (int first = 1; first <= parts.size() - leastParts; first++) {
            for (Path folder : folders) {
                Path file = file(folder, String.join("/", parts.subList(first, parts.size())));
                if (file != null && file.startsWith(folder.toAbsolutePath())) {
                    return file;
                }
            }
        }
        return null;
    }

    /** Of the files with that name, the one whose path agrees the furthest; of several such, none. */
    private @Nullable Path deepInGiven(String path) {
        Path best = null;
        int bestShared = 0;
        for (Path file : index().getOrDefault(TargetPaths.name(path), List.of())) {
            int shared = sharedParts(path, file);
            if (shared >= bestShared) {
                best = shared > bestShared ? file : null;
                bestShared = shared;
            }
        }
        return best;
    }

    private static int sharedParts(String path, Path file) {
        return TargetPaths.commonTail(path.replace('\\', '/'), file.toString().replace('\\', '/'));
    }

    private Map<String, List<Path>> index() {
        if (givenByName == null) {
            Indexer indexer = new Indexer();
            for (Path folder : given) {
                try {
                    indexer.root = folder.toRealPath();
                    Files.walkFileTree(indexer.root, indexer);
                } catch (IOException e) {
                    // A folder that is gone has no files; the others still do.
                }
            }
            givenByName = indexer.byName;
        }
        return givenByName;
    }

    private static @Nullable Path file(Path folder, String path) {
        try {
            Path file = folder.resolve(path).toAbsolutePath();
            // On Windows such a path would be fetched from whatever server the recording names.
            return !path.replace('\\', '/').startsWith("//") && Files.isRegularFile(file) ? file : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private static final class Indexer extends SimpleFileVisitor<Path> {
        final Map<String, List<Path>> byName = new HashMap<>();
        Path root = Path.of("");
        private int count;

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean hidden = String.valueOf(folder.getFileName()).startsWith(".");
            return hidden && !folder.equals(root) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            List<Path> namesakes =
                    byName.computeIfAbsent(String.valueOf(file.getFileName()), name -> new ArrayList<>());
            if (Files.isRegularFile(file) && !namesakes.contains(file)) {
                namesakes.add(file);
            }
            return ++count < MOST_INDEXED_FILES ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
        }
    }
}
