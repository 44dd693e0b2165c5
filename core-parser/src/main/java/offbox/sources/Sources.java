package offbox.sources;

import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.sources.debuginfod.ClientSettings;
import org.jspecify.annotations.Nullable;

/** Every place to look for the files of one recording, in the order in which they are asked. */
public final class Sources implements AutoCloseable {
    private static final List<String> ARCHIVE_ENDINGS = List.of(".tar.bz2", ".tar.gz", ".tar.xz", ".tar.zst", ".tar");
    private static final List<String> COMPRESSED_ENDINGS = List.of(".gz", ".xz", ".zst", ".bz2");

    private final Cache cache;
    private final Progress progress;
    private final Problems problems = new Problems();
    private final List<Source> ordered = new ArrayList<>();
    private final List<Archive> archives = new ArrayList<>();
    private final Set<Path> taken = new HashSet<>();
    private final @Nullable Path recording;
    private final @Nullable ThisMachine thisMachine;
    private final Debuginfod debuginfod;
    private final Thread unpacker = new Thread(new Unpacking(), "offbox-archives");
    private volatile boolean closed;

    private Sources(SymbolOptions options, @Nullable Path recording, Cache cache, Progress progress) {
        this.cache = cache;
        this.progress = progress;
        this.recording = recording;
        for (Path path : options.symbols()) {
            addGiven(path, Source.Kind.FOLDER, false);
        }
        if (options.sysroot() != null) {
            addGiven(options.sysroot(), Source.Kind.SYSROOT, true);
        }
        for (Path path : options.archives()) {
            addGiven(path, Source.Kind.FOLDER, true);
        }
        if (recording != null) {
            addArchivesOf(recording);
        }
        requireReadable(options.kallsyms());
        if (options.vmlinux() != null) {
            requireStored(options.vmlinux());
        }
        if (options.target() != null) {
            ordered.add(options.target());
        }
        boolean ruledOut = options.noHost() || options.sysroot() != null || options.target() != null;
        thisMachine = ruledOut ? null : addThisMachine();
        debuginfod = new Debuginfod(
                options.debuginfod(),
                ClientSettings.of(System.getenv(), Environment.home()),
                !ruledOut,
                cache,
                progress,
                problems);
    }

    /**
     * Starts to unpack the archives in the background.
     *
     * @param recording the file or folder that the user opened, which may be an archive itself
     * @throws InputException if a path of the options does not exist or may not be read
     */
    public static Sources open(SymbolOptions options, @Nullable Path recording, Cache cache, Progress progress) {
        Sources sources = new Sources(options, recording, cache, progress);
        if (!sources.archives.isEmpty()) {
            sources.unpacker.setDaemon(true);
            sources.unpacker.start();
        }
        return sources;
    }

    public List<Source> all() {
        return List.copyOf(ordered);
    }

    public List<Archive> archives() {
        return List.copyOf(archives);
    }

    /** Null if the options rule it out. */
    public @Nullable ThisMachine thisMachine() {
        return thisMachine;
    }

    public Debuginfod debuginfod() {
        return debuginfod;
    }

    /** A file that was copied along with the recording: in its folder, or in it if it is a folder. */
    public List<Candidate> besideRecording(String relativePath) {
        if (recording == null) {
            return List.of();
        }
        GivenFile opened = new GivenFile(Files.isDirectory(recording) ? recording.resolve("data") : recording);
        List<Candidate> found = new ArrayList<>(opened.beside(opened.candidate(), relativePath));
        if (Files.isDirectory(recording)) {
            found.addAll(opened.beside(opened.candidate(), "../" + relativePath));
        }
        found.replaceAll(file -> new GivenFile(file.file().normalize()).candidate());
        return found;
    }

    /** The files in the recording's own folder whose names start so. */
    public List<Candidate> besideRecordingStartingWith(String prefix) {
        Path folder = recording == null ? null : recording.toAbsolutePath().getParent();
        return folder == null
                ? List.of()
                : Folders.children(folder).stream()
                        .filter(file -> file.getFileName().toString().startsWith(prefix) && Files.isRegularFile(file))
                        .map(file -> new GivenFile(file).candidate())
                        .toList();
    }

    /** What is wrong with the sources themselves. Waits until the archives are unpacked. */
    public List<Diagnostic> problems() {
        for (Archive archive : archives) {
            archive.index();
        }
        return problems.all();
    }

    /** Stops the background work. What is still asked for afterwards is done by the caller's thread. */
    @Override
    public void close() {
        closed = true;
        try {
            unpacker.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Content decides what a path is, so a folder given as an archive, or the reverse, works too. */
    private void addGiven(Path path, Source.Kind kindOfFolder, boolean expectArchive) {
        requireStored(path);
        if (Files.isDirectory(path)) {
            addFolder(kindOfFolder, path.toString(), path);
        } else if (expectArchive || Archives.isArchive(path, cache)) {
            addArchive(path);
        } else {
            ordered.add(new GivenFile(path));
        }
    }

    private void addArchivesOf(Path opened) {
        if (Archives.isArchive(opened, cache)) {
            addArchive(opened);
        }
        Path place = opened.toAbsolutePath().normalize();
        String name = String.valueOf(place.getFileName());
        List<String> stems = new ArrayList<>(List.of(name));
        for (String ending : COMPRESSED_ENDINGS) {
            if (name.endsWith(ending)) {
                stems.add(name.substring(0, name.length() - ending.length()));
            }
        }
        // What "perf archive --all" calls its inner archive.
        stems.add("perf.symbols");
        for (String stem : stems) {
            for (String ending : ARCHIVE_ENDINGS) {
                if (Files.isRegularFile(place.resolveSibling(stem + ending))) {
                    addArchive(place.resolveSibling(stem + ending));
                }
            }
        }
    }

    private void addArchive(Path file) {
        try {
            if (taken.add(file.toRealPath())) {
                Archive archive = new Archive(file, cache, new UntilClosed(), problems);
                archives.add(archive);
                ordered.add(archive);
            }
        } catch (IOException e) {
            throw InputException.unreadable(file, e);
        }
    }

    private Source addFolder(Source.Kind kind, String name, Path path) {
        try {
            Folder folder = new Folder(kind, name, path, progress, problems);
            ordered.add(folder);
            return folder;
        } catch (IOException e) {
            throw InputException.unreadable(path, e);
        }
    }

    private ThisMachine addThisMachine() {
        Path perfCache = Environment.home().resolve(".debug");
        if (Files.isDirectory(perfCache)) {
            addFolder(Source.Kind.THIS_MACHINE, perfCache.toString(), perfCache);
        }
        Source root = addFolder(Source.Kind.THIS_MACHINE, ThisMachine.NAME, Path.of("/"));
        return new ThisMachine(root, recording);
    }

    private static void requireStored(Path path) {
        requireReadable(path);
        if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
            throw new InputException(
                    path + " is a pipe or a device, which cannot be searched; save it to a file first.");
        }
    }

    private static void requireReadable(@Nullable Path path) {
        if (path == null) {
            return;
        }
        try {
            path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
        } catch (IOException e) {
            throw InputException.unreadable(path, e);
        }
    }

    private final class Unpacking implements Runnable {
        @Override
        public void run() {
            try {
                for (Archive archive : archives) {
                    archive.index();
                }
            } catch (CancellationException e) {
                // Whoever needs an archive after all unpacks it, or hears of the cancellation, in its own thread.
            }
        }
    }

    private final class UntilClosed implements Progress {
        @Override
        public void report(String stage, double fraction) {
            progress.report(stage, fraction);
        }

        @Override
        public boolean isCancelled() {
            return progress.isCancelled() || (closed && Thread.currentThread().equals(unpacker));
        }
    }
}
