package offbox.sources;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import offbox.bytes.BuildId;
import offbox.diagnostics.Progress;
import org.jspecify.annotations.Nullable;

/** A folder of this machine: a sysroot, a tree of build output, an unpacked archive, or perf's cache. */
final class Folder implements Source {
    static final int MOST_LISTED = 200_000;

    private static final List<String> ID_FOLDERS = List.of("", "/usr/lib/debug");
    private static final List<String> NOT_SEARCHED = List.of("/proc", "/sys", "/dev", "/.git");

    private final Kind kind;
    private final String name;
    private final Path shown;
    private final RootedTree tree;
    private final Progress progress;
    private final Problems problems;

    private @Nullable List<Listed> files;
    private @Nullable CandidateIndex byId;

    Folder(Kind kind, String name, Path folder, Progress progress, Problems problems) throws IOException {
        this.kind = kind;
        this.name = name;
        this.shown = folder;
        this.tree = new RootedTree(folder.toRealPath());
        this.progress = progress;
        this.problems = problems;
    }

    @Override
    public Kind kind() {
        return kind;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Candidate> at(String targetPath) {
        List<Candidate> found = new ArrayList<>();
        Path place = tree.resolve(targetPath);
        if (place == null || !Files.isDirectory(place)) {
            addFile(targetPath, place, found);
            return found;
        }
        for (Path child : Folders.children(place)) {
            if (BuildIdLayout.isId(child.getFileName().toString())) {
                addBuild(targetPath + "/" + child.getFileName(), found);
            }
        }
        return found;
    }

    @Override
    public List<Candidate> filedUnder(BuildId id) {
        List<Candidate> found = new ArrayList<>();
        for (String hex : BuildIdLayout.spellings(id)) {
            for (String folder : ID_FOLDERS) {
                String path = folder + BuildIdLayout.link(hex);
                addBuild(path, found);
                addFile(path + ".debug", tree.resolve(path + ".debug"), found);
            }
        }
        return found;
    }

    @Override
    public synchronized List<Candidate> named(String fileName) {
        List<Candidate> found = new ArrayList<>();
        for (Listed file : files()) {
            if (file.name().equals(fileName)) {
                found.add(candidate(file.path(), file.place()));
            }
        }
        return found;
    }

    @Override
    public synchronized List<Candidate> startingWith(String prefix) {
        return files().stream()
                .filter(file -> file.name().startsWith(prefix))
                .map(file -> candidate(file.path(), file.place()))
                .toList();
    }

    /** Only a folder that was given to be searched: a sysroot has too many files to open each. */
    @Override
    public synchronized List<Candidate> search(BuildId id) {
        if (kind != Kind.FOLDER) {
            return List.of();
        }
        if (byId == null) {
            CandidateIndex ids = new CandidateIndex();
            for (Listed file : files()) {
                progress.throwIfCancelled();
                BuildId own = ElfIds.of(file.place());
                own = own == null ? BuildIdLayout.filedUnder(file.path()) : own;
                if (own != null) {
                    ids.add(own.comparable(), candidate(file.path(), file.place()));
                }
            }
            byId = ids;
        }
        return byId.get(id.comparable());
    }

    /** From where the file really is, which after a link is not where it was asked for. */
    @Override
    public List<Candidate> beside(Candidate file, String path) {
        List<Candidate> found = new ArrayList<>(at(TargetPaths.sibling(file.targetPath(), path)));
        Path folder = file.file().getParent();
        if (found.isEmpty() && folder != null) {
            addFile(TargetPaths.sibling(file.path(), path), tree.resolve(folder, path), found);
        }
        return found;
    }

    private void addBuild(String path, List<Candidate> found) {
        Path place = tree.resolve(path);
        if (place == null || !Files.isDirectory(place)) {
            addFile(path, place, found);
            return;
        }
        for (String file : BuildIdLayout.FILES) {
            addFile(path + "/" + file, tree.resolve(place, file), found);
        }
    }

    private void addFile(String path, @Nullable Path file, List<Candidate> found) {
        if (file != null && Files.isRegularFile(file)) {
            found.add(candidate(path, file));
        }
    }

    private Candidate candidate(String path, Path file) {
        Path label = file.startsWith(tree.root()) ? shown.resolve(tree.root().relativize(file)) : file;
        return new Candidate(this, TargetPaths.normalize(path), file, label.toString());
    }

    private List<Listed> files() {
        if (files == null) {
            boolean wholeMachine = kind == Kind.THIS_MACHINE || tree.root().getParent() == null;
            files = wholeMachine ? List.of() : list();
        }
        return files;
    }

    /** @param name of the target's file that it stands for */
    private record Listed(String path, Path place, String name) {
        Listed(String path, Path place) {
            this(path, place, TargetPaths.name(BuildIdLayout.targetPath(path)));
        }
    }

    /** Breadth first, so that the limit costs only the deepest files. */
    private List<Listed> list() {
        progress.report("Searching " + name, Progress.UNKNOWN);
        List<Listed> found = new ArrayList<>();
        Set<Path> visited = new HashSet<>(List.of(tree.root()));
        Queue<Listed> queue = new ArrayDeque<>(List.of(new Listed("", tree.root())));
        int listed = 0;
        for (Listed next = queue.poll(); next != null; next = queue.poll()) {
            progress.throwIfCancelled();
            if (listed > MOST_LISTED) {
                problems.warn(
                        name + " holds more than " + MOST_LISTED + " files; the deepest were not searched.",
                        "Name a smaller folder, or the files themselves, with --symbols.");
                break;
            }
            for (Path child : Folders.children(next.place())) {
                listed++;
                String name = child.getFileName().toString();
                String path = next.path() + "/" + name;
                // One question to the file system for each, unless it is a link: a root has a hundred thousand.
                Path place = child;
                BasicFileAttributes attributes = Folders.attributes(place);
                if (attributes != null && attributes.isSymbolicLink()) {
                    place = tree.resolve(next.place(), name);
                    attributes = place == null ? null : Folders.attributes(place);
                }
                if (place == null || attributes == null) {
                    continue;
                }
                if (attributes.isRegularFile()) {
                    found.add(new Listed(path, place));
                } else if (attributes.isDirectory()
                        && !NOT_SEARCHED.contains(path)
                        && !tree.root().startsWith(place)
                        && visited.add(place)) {
                    queue.add(new Listed(path, place));
                }
            }
        }
        return found;
    }
}
