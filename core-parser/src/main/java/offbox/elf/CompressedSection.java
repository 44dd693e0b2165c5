package offbox.elf;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import offbox.bytes.Bytes;
import offbox.bytes.BytesStream;
import offbox.bytes.Compression;
import offbox.diagnostics.MalformedException;

/** Inflates a zlib, zstd or {@code .zdebug} section. */
final class CompressedSection {
    private static final int ZLIB = 1;
    private static final int ZSTD = 2;

    /** What one buffer can hold. */
    private static final long LARGEST = Integer.MAX_VALUE;

    /** zlib cannot do better than this, and real zstd sections stay far below. */
    private static final int GREATEST_RATIO = 1032;

    /** A larger section goes to a mapped temporary file, so that debug info does not count against the heap. */
    private static final int LARGEST_ON_HEAP = 16 << 20;

    private CompressedSection() {}

    static Bytes inflate(Section section, Bytes stored, int wordSize) {
        int method = section.isCompressed() ? stored.i32(0) : ZLIB;
        long size = section.isCompressed()
                ? stored.word(wordSize, wordSize)
                : stored.withOrder(ByteOrder.BIG_ENDIAN).u64(4);
        int headerSize = section.isCompressed() ? 3 * wordSize : 12;
        Bytes body = stored.slice(headerSize, stored.size() - headerSize);
        if (size < 0 || size > LARGEST || size > (body.size() + 1024) * GREATEST_RATIO) {
            throw new MalformedException("section " + section.name() + " claims to unpack to "
                    + Long.toUnsignedString(size) + " bytes, which is past the limit");
        }
        if (method != ZLIB && method != ZSTD) {
            throw new MalformedException("section " + section.name() + " uses the unknown compression " + method);
        }
        try {
            ByteBuffer content = allocate((int) size);
            if (method == ZLIB) {
                inflateZlib(body, content);
            } else {
                inflateZstd(body, content);
            }
            if (content.hasRemaining()) {
                throw new MalformedException("compressed section " + section.name() + " is cut off");
            }
            return Bytes.of(content.flip().order(stored.order()));
        } catch (IOException | DataFormatException e) {
            throw new MalformedException(
                    "section " + section.name() + " cannot be unpacked (" + e.getMessage() + ")", e);
        }
    }

    private static ByteBuffer allocate(int size) throws IOException {
        if (size <= LARGEST_ON_HEAP) {
            return ByteBuffer.allocate(size);
        }
        try (FileChannel channel = FileChannel.open(
                Files.createTempFile("offbox", ".section"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, size);
        }
    }

    private static void inflateZlib(Bytes body, ByteBuffer content) throws DataFormatException {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(body.buffer(0, body.size()));
            int produced = 1;
            while (content.hasRemaining() && produced > 0) {
                produced = inflater.inflate(content);
            }
        } finally {
            inflater.end();
        }
    }

    private static void inflateZstd(Bytes body, ByteBuffer content) throws IOException {
        try (InputStream in = Compression.ZSTD.open(new BytesStream(body))) {
            byte[] chunk = new byte[1 << 17];
            while (content.hasRemaining()) {
                int count = in.read(chunk, 0, Math.min(chunk.length, content.remaining()));
                if (count < 0) {
                    return;
                }
                content.put(chunk, 0, count);
            }
        }
    }
}
