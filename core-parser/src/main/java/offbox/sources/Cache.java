package offbox.sources;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Offbox's own folder for what it has unpacked or downloaded. An entry is a folder that is filled under another name
 * and then renamed, so several processes can share the cache without locks and none sees half an entry.
 */
public final class Cache {
    private static final long DEFAULT_CAPACITY = 10L << 30;

    private static final long SCANT_ROOM = 64 << 20;

    /** Entries that had to stay outside the cache, by its folder and their key. They last until the program ends. */
    private static final Map<Path, Path> STAND_INS = new ConcurrentHashMap<>();

    private final Path root;
    private final long capacity;

    public Cache(Path root, long capacityBytes) {
        this.root = root.toAbsolutePath();
        this.capacity = capacityBytes;
    }

    /** The property {@code offbox.cache}, else {@code OFFBOX_CACHE}, else the platform's. Nothing is created yet. */
    public static Cache standard() {
        String chosen = System.getProperty("offbox.cache", Environment.text("OFFBOX_CACHE", ""));
        long megabytes = Environment.number("OFFBOX_CACHE_MB", DEFAULT_CAPACITY >> 20);
        return new Cache(
                chosen.isEmpty() ? platformFolder().resolve("offbox") : Path.of(chosen),
                Math.min(megabytes, Long.MAX_VALUE >> 20) << 20);
    }

    static Path platformFolder() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        Path home = Environment.home();
        if (system.startsWith("mac")) {
            return home.resolve("Library/Caches");
        }
        return system.startsWith("windows")
                ? Path.of(Environment.text("LOCALAPPDATA", home.toString()))
                : Path.of(Environment.text(
                        "XDG_CACHE_HOME", home.resolve(".cache").toString()));
    }

    /**
     * A new, empty folder that only this user can read. Where the cache cannot be written or its disk is nearly full, it
     * lies in the system's temporary folder.
     */
    public Scratch scratch() throws IOException {
        Scratch scratch = scratchForEntry();
        long room = scratch.folder().toFile().getUsableSpace();
        if (room >= SCANT_ROOM || room >= temporaryFolder().toFile().getUsableSpace()) {
            return scratch;
        }
        scratch.close();
        return temporaryScratch();
    }

    /** In the cache if it can be written at all. Whoever runs out of room there starts again in a {@link #temporaryScratch}. */
    Scratch scratchForEntry() throws IOException {
        try {
            Path parent = Files.createDirectories(scratchFolder());
            Eviction.sweep(parent);
            return new Scratch(createPrivate(parent), true);
        } catch (IOException e) {
            return temporaryScratch();
        }
    }

    static Scratch temporaryScratch() throws IOException {
        return new Scratch(createPrivate(temporaryFolder()), false);
    }

    private static Path temporaryFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** The entry of that key, now marked as just used; null if there is none. */
    @Nullable
    Path find(String key) {
        Path entry = entriesFolder().resolve(key);
        if (!Files.isDirectory(entry)) {
            return STAND_INS.get(entry);
        }
        try {
            Files.setLastModifiedTime(entry, FileTime.fromMillis(System.currentTimeMillis()));
        } catch (IOException e) {
            // A read-only cache still serves; nothing is evicted from it either.
        }
        return entry;
    }

    /** Whether a file is one that Offbox has unpacked or downloaded. */
    public boolean holds(Path file) {
        return file.startsWith(entriesFolder()) || Scratch.OPEN.stream().anyMatch(file::startsWith);
    }

    /** Makes a filled scratch folder the entry of that key, and returns where its files now are. */
    Path publish(String key, Scratch filled) {
        Path entry = entriesFolder().resolve(key);
        if (filled.inCache) {
            try {
                Files.createDirectories(entriesFolder());
                Eviction.noteSize(filled.folder());
                Files.move(filled.folder(), entry, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                // Another process was first, and its entry is as good; or the disk is full, or Windows holds a file
                // open.
            }
        }
        if (!Files.isDirectory(entry)) {
            STAND_INS.put(entry, filled.keepUntilExit());
            return filled.folder();
        }
        Eviction.trim(entriesFolder(), scratchFolder(), capacity, entry);
        return entry;
    }

    /** Drops an entry that turned out to be incomplete or out of date. */
    void discard(String key) {
        STAND_INS.remove(entriesFolder().resolve(key));
        Eviction.remove(entriesFolder().resolve(key), scratchFolder());
    }

    // Nothing outside these two folders is ever deleted, so OFFBOX_CACHE may name a folder that holds other things.
    private Path entriesFolder() {
        return root.resolve("offbox-entries-1");
    }

    private Path scratchFolder() {
        return root.resolve("offbox-scratch");
    }

    /** Not {@code createTempDirectory}: its SecureRandom is slow to start, and creating is atomic whatever the name. */
    private static Path createPrivate(Path parent) throws IOException {
        boolean posix = parent.getFileSystem().supportedFileAttributeViews().contains("posix");
        while (true) {
            Path folder = parent.resolve(uniqueName());
            try {
                return posix
                        ? Files.createDirectory(
                                folder,
                                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                        : Files.createDirectory(folder);
            } catch (FileAlreadyExistsException e) {
                // Try another name.
            }
        }
    }

    static String uniqueName() {
        return "offbox-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    /**
     * A folder that is deleted when it is closed, or when a signal ends the program. One that a killed process leaves in
     * the cache goes a day later.
     */
    public static final class Scratch implements AutoCloseable {
        private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

        static {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Eviction::abandon)));
        }

        private final Path folder;
        private final boolean inCache;
        private boolean kept;

        private Scratch(Path folder, boolean inCache) {
            this.folder = folder;
            this.inCache = inCache;
            OPEN.add(folder);
        }

        public Path folder() {
            return folder;
        }

        Path keepUntilExit() {
            kept = true;
            return folder;
        }

        @Override
        public void close() {
            if (!kept && Eviction.abandon(folder)) {
                OPEN.remove(folder);
            }
        }
    }
}
