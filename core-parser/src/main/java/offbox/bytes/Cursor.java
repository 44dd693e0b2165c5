package offbox.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import offbox.diagnostics.MalformedException;

/** Reads {@link Bytes} front to back. For one thread; a read past the end throws {@link MalformedException}. */
public final class Cursor {
    private final ByteBuffer buffer;
    private final int limit;
    private int position;

    Cursor(ByteBuffer buffer) {
        this.buffer = buffer;
        this.limit = buffer.limit();
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return limit - position;
    }

    public Cursor seek(long offset) {
        if (offset < 0 || offset > limit) {
            throw Bytes.outOfBounds(offset, 0, limit);
        }
        position = (int) offset;
        return this;
    }

    public Cursor skip(long length) {
        advance(length);
        return this;
    }

    public int u8() {
        return buffer.get(advance(1)) & 0xff;
    }

    public int u16() {
        return buffer.getShort(advance(2)) & 0xffff;
    }

    public int i32() {
        return buffer.getInt(advance(4));
    }

    public long u32() {
        return i32() & 0xffffffffL;
    }

    public long u64() {
        return buffer.getLong(advance(8));
    }

    /** An unsigned word of 4 or 8 bytes. */
    public long word(int wordSize) {
        return wordSize == 8 ? u64() : u32();
    }

    public long uleb() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int part = u8();
            if (shift < Long.SIZE) {
                value |= (long) (part & 0x7f) << shift;
            }
            if (part < 0x80) {
                return value;
            }
        }
    }

    public long sleb() {
        int start = position;
        long value = uleb();
        long unusedBits = Long.SIZE - 7L * (position - start);
        return unusedBits <= 0 ? value : (value << unusedBits) >> unusedBits;
    }

    /** The next {@code length} bytes, not copied. */
    public Bytes bytes(long length) {
        int start = advance(length);
        return Bytes.of(buffer.slice(start, (int) length).order(buffer.order()));
    }

    /** UTF-8 text that ends in a NUL. */
    public String string() {
        int start = position;
        skipString();
        byte[] text = new byte[position - 1 - start];
        buffer.get(start, text);
        return new String(text, UTF_8);
    }

    public void skipString() {
        int next;
        do {
            next = u8();
        } while (next != 0);
    }

    /** Checks a count read from the data against the bytes that are left, before anything is allocated for it. */
    public int count(long claimed, int leastBytesEach) {
        if (claimed < 0 || claimed > remaining() / leastBytesEach) {
            throw new MalformedException("a count of " + Long.toUnsignedString(claimed) + " exceeds the data");
        }
        return (int) claimed;
    }

    private int advance(long length) {
        int start = position;
        if (length < 0 || length > limit - start) {
            throw Bytes.outOfBounds(start, length, limit);
        }
        position = start + (int) length;
        return start;
    }
}
