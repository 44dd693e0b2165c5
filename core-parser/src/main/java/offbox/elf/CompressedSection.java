package offbox.elf;

import java.io.Closeable;
import java.io.EOFException;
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

    private static final int CHUNK = 1 << 19;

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
        try (Stream stream = method == ZLIB ? new Zlib(body) : new Zstd(body)) {
            ByteBuffer content =
                    size <= LARGEST_ON_HEAP ? fill(ByteBuffer.allocate((int) size), stream) : spool(size, stream);
            return Bytes.of(content.order(stored.order()));
        } catch (EOFException e) {
            throw new MalformedException("compressed section " + section.name() + " is cut off", e);
        } catch (IOException e) {
            throw new MalformedException(
                    "section " + section.name() + " cannot be unpacked (" + e.getMessage() + ")", e);
        }
    }

    /** Written and only then mapped: writing through a mapping is slower, and kills the process if the disk is full. */
    private static ByteBuffer spool(long size, Stream stream) throws IOException {
        try (FileChannel channel = FileChannel.open(
                Files.createTempFile("offbox", ".section"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            ByteBuffer chunk = ByteBuffer.allocateDirect(CHUNK);
            for (long left = size; left > 0; left -= chunk.limit()) {
                fill(chunk.clear().limit((int) Math.min(CHUNK, left)), stream);
                while (chunk.hasRemaining()) {
                    channel.write(chunk);
                }
            }
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, size);
        }
    }

    private static ByteBuffer fill(ByteBuffer buffer, Stream stream) throws IOException {
        while (buffer.hasRemaining()) {
            if (stream.read(buffer) <= 0) {
                throw new EOFException();
            }
        }
        return buffer.flip();
    }

    private interface Stream extends Closeable {
        /** How many bytes were put into the buffer; at the end, none or fewer. */
        int read(ByteBuffer buffer) throws IOException;
    }

    private static final class Zlib implements Stream {
        private final Inflater inflater = new Inflater();

        Zlib(Bytes body) {
            inflater.setInput(body.buffer(0, body.size()));
        }

        @Override
        public int read(ByteBuffer buffer) throws IOException {
            try {
                return inflater.inflate(buffer);
            } catch (DataFormatException e) {
                throw new IOException(e.getMessage(), e);
            }
        }

        @Override
        public void close() {
            inflater.end();
        }
    }

    private static final class Zstd implements Stream {
        private final InputStream in;
        private final byte[] piece = new byte[1 << 17];

        Zstd(Bytes body) throws IOException {
            in = Compression.ZSTD.open(new BytesStream(body));
        }

        @Override
        public int read(ByteBuffer buffer) throws IOException {
            int count = in.read(piece, 0, Math.min(piece.length, buffer.remaining()));
            buffer.put(piece, 0, Math.max(count, 0));
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
