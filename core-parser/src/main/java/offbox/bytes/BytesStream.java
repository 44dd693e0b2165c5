package offbox.bytes;

import java.io.InputStream;

/** {@link Bytes} for a library that wants a stream. */
public final class BytesStream extends InputStream {
    private static final int LONGEST_READ = 1 << 24;

    private final Bytes bytes;
    private long position;

    public BytesStream(Bytes bytes) {
        this.bytes = bytes;
    }

    @Override
    public int read() {
        return position < bytes.size() ? bytes.u8(position++) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        if (length > 0 && position == bytes.size()) {
            return -1;
        }
        int count = Math.min(length, available());
        bytes.window(position, count).get(Bytes.indexInWindow(position), into, offset, count);
        position += count;
        return count;
    }

    @Override
    public int available() {
        return (int) Math.min(bytes.size() - position, LONGEST_READ);
    }
}
