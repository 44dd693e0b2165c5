package offbox.sources;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Keeps the cache under its capacity. What cannot be deleted now is left for the next time. */
final class Eviction {
    private static final String SIZE_FILE = "size";
    static final String ABANDONED_FILE = "abandoned";

    /** An entry used this recently may be in the middle of another load. */
    private static final long IN_USE_MILLIS = TimeUnit.MINUTES.toMillis(10);

    private static final long ABANDONED_MILLIS = TimeUnit.DAYS.toMillis(1);

    private Eviction() {}

    private record Entry(Path folder, long usedMillis, long size) {}

    /** Writes down an entry's size, so that trimming need not walk every entry. */
    static void noteSize(Path entry) throws IOException {
        Files.writeString(entry.resolve(SIZE_FILE), Long.toString(sizeOf(entry)));
    }

    /** Deletes a scratch folder. If Windows keeps a mapped file of it, it is marked for the next {@link #sweep}. */
    static boolean abandon(Path scratch) {
        deleteTree(scratch);
        if (!Files.exists(scratch)) {
            return true;
        }
        try {
            Files.writeString(scratch.resolve(ABANDONED_FILE), "");
        } catch (IOException e) {
            // Then it goes by its age.
        }
        return false;
    }

    /** Deletes what killed processes left behind, and what others could not delete. */
    static void sweep(Path scratchFolder) {
        for (Path scratch : Folders.children(scratchFolder)) {
            if (scratch.toFile().lastModified() < System.currentTimeMillis() - ABANDONED_MILLIS
                    || Files.exists(scratch.resolve(ABANDONED_FILE))) {
                abandon(scratch);
            }
        }
    }

    /** Deletes the entries that were used longest ago until the rest fit. */
    static void trim(Path entriesFolder, Path scratchFolder, long capacity, Path keep) {
        long now = System.currentTimeMillis();
        List<Entry> entries = new ArrayList<>();
        long total = 0;
        for (Path folder : Folders.children(entriesFolder)) {
            Entry entry = new Entry(folder, folder.toFile().lastModified(), notedSize(folder));
            entries.add(entry);
            total += entry.size();
        }
        if (total <= capacity) {
            return;
        }
        entries.sort(Comparator.comparingLong(Entry::usedMillis));
        for (Entry entry : entries) {
            if (total > capacity
                    && entry.usedMillis() < now - IN_USE_MILLIS
                    && !entry.folder().equals(keep)) {
                remove(entry.folder(), scratchFolder);
                total -= entry.size();
            }
        }
    }

    /** Renames first, so that nobody finds a half-deleted entry. */
    static void remove(Path entry, Path scratchFolder) {
        try {
            Path doomed = Files.createDirectories(scratchFolder).resolve(Cache.uniqueName());
            abandon(Files.move(entry, doomed, StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException e) {
            // Another process removed it, or holds it open on Windows.
        }
    }

    static void deleteTree(Path path) {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : Folders.children(path)) {
                deleteTree(child);
            }
        }
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // Windows keeps a mapped file.
        }
    }

    private static long notedSize(Path entry) {
        try {
            return Long.parseLong(Files.readString(entry.resolve(SIZE_FILE)));
        } catch (IOException | NumberFormatException e) {
            return sizeOf(entry);
        }
    }

    private static long sizeOf(Path path) {
        long size = path.toFile().length();
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            for (Path child : Folders.children(path)) {
                size += sizeOf(child);
            }
        }
        return size;
    }
}
