package offbox.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.perfdata.PerfData;
import org.jspecify.annotations.Nullable;

/** Tar archives of any compression, unpacked once into the cache. */
public final class Archives {
    private static final int SAMPLED_BYTES = 1 << 16;

    private Archives() {}

    record Unpacked(Path folder, ArchiveIndex index) {}

    /** Whether a file is a tar, compressed or not. */
    public static boolean isArchive(Path file, Cache cache) {
        try {
            if (!Files.isRegularFile(file)) {
                return false;
            }
            // The cache answers sooner than a decoder starts.
            if (Compression.of(file) != null && cache.find(key(file)) != null) {
                return true;
            }
            byte[] start = firstBlock(file);
            return !PerfData.startsWithMagic(Bytes.of(start)) && TarEntries.isTar(start);
        } catch (IOException e) {
            return false;
        }
    }

    /**
     * The recording in an archive, as a file (which may itself be compressed) or a {@code --threads} folder; null if it
     * holds none. The archive's symbols serve once the archive is given as the recording to the symbol search.
     *
     * @throws InputException if the archive passes a limit, holds several recordings, or breaks off before the first
     */
    public static @Nullable Path recordingIn(Path archive, Cache cache, Progress progress) {
        Unpacked unpacked = unpack(archive, cache, progress);
        ArchiveIndex index = unpacked.index();
        if (index.recording().equals(ArchiveIndex.SEVERAL)) {
            throw new InputException(archive + " holds several recordings; unpack it and open one of them.");
        }
        if (index.recording().isEmpty() && !index.damage().isEmpty()) {
            throw new InputException(archive + " is a damaged archive (" + index.damage()
                    + ") with no whole recording before the damage; copy it again.");
        }
        return index.recording().isEmpty() ? null : unpacked.folder().resolve(index.recording());
    }

    static Unpacked unpack(Path archive, Cache cache, Progress progress) {
        String key;
        try {
            key = key(archive);
        } catch (IOException e) {
            throw InputException.unreadable(archive, e);
        }
        Path entry = cache.find(key);
        if (entry != null) {
            try {
                return new Unpacked(entry, ArchiveIndex.read(entry));
            } catch (IOException e) {
                cache.discard(key);
            }
        }
        try {
            try (Cache.Scratch scratch = cache.scratchForEntry()) {
                return unpack(archive, key, cache, scratch, progress);
            } catch (IOException cacheIsFull) {
                try (Cache.Scratch scratch = Cache.temporaryScratch()) {
                    return unpack(archive, key, cache, scratch, progress);
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    archive + " cannot be unpacked into the cache or the temporary folder (" + e.getMessage()
                            + "); set OFFBOX_CACHE to a folder with more room.",
                    e);
        }
    }

    private static Unpacked unpack(Path archive, String key, Cache cache, Cache.Scratch scratch, Progress progress)
            throws IOException {
        ArchiveIndex index = new ArchiveUnpacker(archive, nameOf(archive), scratch.folder(), progress).unpack();
        index.write(scratch.folder());
        return new Unpacked(cache.publish(key, scratch), index);
    }

    static String nameOf(Path archive) {
        return String.valueOf(archive.getFileName());
    }

    /** The first bytes of a file's content after decompression; none if it cannot be decoded. */
    static byte[] firstBlock(Path file) {
        try (InputStream in = Compression.open(file)) {
            return in.readNBytes(TarEntries.BLOCK);
        } catch (IOException e) {
            return new byte[0];
        }
    }

    /** Changes when the file does: its place, size and time, and both ends of its content. */
    private static String key(Path archive) throws IOException {
        try (RandomAccessFile content = new RandomAccessFile(archive.toFile(), "r")) {
            long size = content.length();
            byte[] end = new byte[(int) Math.min(size, SAMPLED_BYTES)];
            CRC32 ends = new CRC32();
            content.readFully(end);
            ends.update(end);
            content.seek(size - end.length);
            content.readFully(end);
            ends.update(end);
            return "archive-" + checksum(archive.toRealPath().toString()) + "-" + Long.toHexString(size) + "-"
                    + Long.toHexString(Files.getLastModifiedTime(archive).to(TimeUnit.MICROSECONDS)) + "-"
                    + Long.toHexString(ends.getValue());
        }
    }

    private static String checksum(String text) {
        CRC32 crc = new CRC32();
        crc.update(text.getBytes(UTF_8));
        return Long.toHexString(crc.getValue());
    }
}
