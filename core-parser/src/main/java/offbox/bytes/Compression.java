package offbox.bytes;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import offbox.diagnostics.MalformedException;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** The ways in which a whole file may be compressed, told by content and never by name. */
public enum Compression {
    GZIP,
    XZ,
    ZSTD,
    BZIP2;

    /** How many first bytes {@link #of(Bytes)} looks at. */
    public static final int MAGIC_BYTES = 6;

    private static final int BUFFER_BYTES = 1 << 16;

    /** Twice what {@code xz -9} needs, so that a forged header cannot claim the heap. */
    private static final int XZ_MEMORY_LIMIT_KIB = 130 << 10;

    /** The compression that these first bytes announce, or null if none. */
    public static @Nullable Compression of(Bytes start) {
        if (startsWith(start, 0x1f, 0x8b, 8)) {
            return GZIP;
        }
        if (startsWith(start, 0xfd, '7', 'z', 'X', 'Z', 0)) {
            return XZ;
        }
        // pzstd starts with a frame that decoders skip.
        if (startsWith(start, 0x28, 0xb5, 0x2f, 0xfd) || startsWith(start, 0x50, 0x2a, 0x4d, 0x18)) {
            return ZSTD;
        }
        if (startsWith(start, 'B', 'Z', 'h') && start.size() > 3 && start.u8(3) >= '1' && start.u8(3) <= '9') {
            return BZIP2;
        }
        return null;
    }

    public static @Nullable Compression of(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return of(Bytes.of(in.readNBytes(MAGIC_BYTES)));
        }
    }

    /** The content of a file, decompressed if it is compressed. */
    public static InputStream open(Path file) throws IOException {
        return decompressing(Files.newInputStream(file));
    }

    /** The content of a stream, decompressed if it is compressed. Closing it closes {@code source}. */
    public static InputStream decompressing(InputStream source) throws IOException {
        try {
            InputStream buffered = new BufferedInputStream(new Unseekable(source), BUFFER_BYTES);
            buffered.mark(MAGIC_BYTES);
            Compression compression = of(Bytes.of(buffered.readNBytes(MAGIC_BYTES)));
            buffered.reset();
            return compression == null ? buffered : compression.open(buffered);
        } catch (IOException e) {
            source.close();
            throw e;
        }
    }

    /** Decodes {@code compressed}, concatenated streams too. Each decoder's library is loaded only here. */
    public InputStream open(InputStream compressed) throws IOException {
        if (this == GZIP) {
            return new GZIPInputStream(compressed, BUFFER_BYTES);
        }
        if (this == XZ) {
            return Xz.open(compressed);
        }
        return this == ZSTD ? Zstd.open(compressed) : new Bzip2Stream(compressed);
    }

    /** Decodes a piece of a file in memory; a result over {@code limit} bytes counts as damage. */
    public Bytes decode(Bytes compressed, int limit) {
        try (InputStream in = open(new BytesStream(compressed))) {
            byte[] content = in.readNBytes(limit);
            if (in.read() >= 0) {
                throw new MalformedException("compressed data grows past the limit of " + limit + " bytes");
            }
            return Bytes.of(content);
        } catch (IOException e) {
            throw new MalformedException("compressed data is damaged (" + e.getMessage() + ")", e);
        }
    }

    private static boolean startsWith(Bytes bytes, int... magic) {
        for (int i = 0; i < magic.length; i++) {
            if (i >= bytes.size() || bytes.u8(i) != magic[i]) {
                return false;
            }
        }
        return true;
    }

    /**
     * Answers {@code available} without the seek by which a file's stream does, since pipes and the files of /proc
     * refuse that. It always claims more, or gzip would not look for a further stream.
     */
    private static final class Unseekable extends FilterInputStream {
        Unseekable(InputStream in) {
            super(in);
        }

        @Override
        public int available() {
            return 1;
        }
    }

    private static final class Xz {
        static InputStream open(InputStream compressed) throws IOException {
            return new XZInputStream(compressed, XZ_MEMORY_LIMIT_KIB);
        }
    }

    private static final class Zstd {
        static InputStream open(InputStream compressed) throws IOException {
            return new ZstdInputStreamNoFinalizer(compressed);
        }
    }
}
