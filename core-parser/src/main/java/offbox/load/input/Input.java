package offbox.load.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import offbox.bytes.Bytes;
import offbox.bytes.Compression;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.perfdata.PerfData;
import offbox.sources.Archives;
import offbox.sources.Cache;
import org.jspecify.annotations.Nullable;

/** What the user named, as a plain file that can be mapped: spooled, unpacked or decompressed as its content asks. */
public final class Input implements AutoCloseable {
    private static final int DEEPEST_NESTING = 4;
    private static final int BUFFER_SIZE = 1 << 16;
    /** A recording of DWARF stacks shrinks some hundred times at best; a bomb shrinks far more. */
    private static final long MOST_EXPANSION = 5000;

    private static final long FREE_EXPANSION = 1L << 30;

    private final Path given;
    private final Cache cache;
    private final Progress progress;
    private Cache.@Nullable Scratch scratch;
    private Path file;
    private Path symbolsBeside;
    private @Nullable Diagnostic damage;
    private int spooled;
    private long mappedSize;
    private @Nullable Object mappedKey;

    public Input(Path given, Cache cache, Progress progress) {
        this.given = given;
        this.cache = cache;
        this.progress = progress;
        this.file = given;
        this.symbolsBeside = given;
    }

    /** Makes {@link #file} plain, and maps it. */
    public Bytes open() throws IOException {
        if (isStandardInput()) {
            symbolsBeside = file = spool(System.in, Long.MAX_VALUE);
        } else if (Files.exists(given) && !Files.isRegularFile(given) && !Files.isDirectory(given)) {
            try (InputStream pipe = Files.newInputStream(given)) {
                symbolsBeside = file = spool(pipe, Long.MAX_VALUE);
            }
        }
        for (int nesting = 0; nesting < DEEPEST_NESTING; nesting++) {
            file = Files.isDirectory(file) ? recordingInFolder(file) : file;
            Bytes bytes = Bytes.map(file);
            mappedSize = bytes.size();
            mappedKey = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
            if (PerfData.startsWithMagic(bytes) || !unwrap(bytes)) {
                return bytes;
            }
        }
        throw new InputException(name() + " is packed more than " + DEEPEST_NESTING + " times over; unpack it first.");
    }

    /** What was mapped of a file that has since been cut is gone, and reading it gave faults or nonsense. */
    public void requireUncut() {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            if (now.size() < mappedSize && Objects.equals(now.fileKey(), mappedKey)) {
                throw new InputException(
                        name() + " changed while it was read; open it again once nothing writes to it.");
            }
        } catch (IOException deleted) {
            // A mapping outlives the file's name.
        }
    }

    private Path recordingInFolder(Path folder) {
        if (Files.isRegularFile(folder.resolve("data"))) {
            return folder.resolve("data");
        }
        Path inside = folder.resolve("perf.data");
        throw new InputException(name() + " is a folder, and not one made by perf record --threads; "
                + (Files.exists(inside) ? "open " + inside + "." : "name the perf.data file itself."));
    }

    /** False if the file is neither an archive nor compressed. */
    private boolean unwrap(Bytes bytes) throws IOException {
        if (Archives.isArchive(file, cache)) {
            Path recording = Archives.recordingIn(file, cache, progress);
            if (recording == null) {
                throw new InputException(
                        name() + " is an archive without a recording in it, as perf archive makes them; "
                                + "open the perf.data that it belongs to, with the archive beside it or given by --archive.");
            }
            file = recording;
            return true;
        }
        if (Compression.of(bytes) == null) {
            return false;
        }
        try (InputStream plain = Compression.open(file)) {
            file = spool(plain, FREE_EXPANSION + bytes.size() * MOST_EXPANSION);
        }
        return true;
    }

    /** Copies as much as can be read. */
    private Path spool(InputStream source, long limit) throws IOException {
        if (scratch == null) {
            scratch = cache.scratch();
        }
        Path copy = scratch.folder().resolve("input-" + spooled++);
        byte[] buffer = new byte[BUFFER_SIZE];
        long size = 0;
        try (OutputStream out = Files.newOutputStream(copy)) {
            for (int length = read(source, buffer, size); length >= 0; length = read(source, buffer, size)) {
                progress.throwIfCancelled();
                progress.report("Reading " + name(), Progress.UNKNOWN);
                out.write(buffer, 0, length);
                size += length;
                if (size > limit) {
                    throw new InputException(name() + " unpacks to over " + MOST_EXPANSION
                            + " times its size, which no recording does; if it is one, decompress it yourself.");
                }
            }
        }
        return copy;
    }

    private int read(InputStream source, byte[] buffer, long readSoFar) throws IOException {
        try {
            return source.read(buffer);
        } catch (IOException e) {
            if (readSoFar == 0) {
                throw e;
            }
            damage = Diagnostic.warning(
                    Diagnostic.Topic.RECORDING,
                    name() + " breaks off or is damaged; only what comes before that place was read.",
                    "Copy it again, and compare its checksum with the original's.");
            return -1;
        }
    }

    private boolean isStandardInput() {
        return given.toString().equals("-");
    }

    /** As messages call it. */
    public String name() {
        return isStandardInput() ? "Standard input" : given.toString();
    }

    public Cache cache() {
        return cache;
    }

    public Path file() {
        return file;
    }

    /** The file that is, or lies beside, the archive of the recording's symbols. */
    public Path symbolsBeside() {
        return symbolsBeside;
    }

    @Nullable
    public Diagnostic damage() {
        return damage;
    }

    @Override
    public void close() {
        if (scratch != null) {
            scratch.close();
        }
    }
}
