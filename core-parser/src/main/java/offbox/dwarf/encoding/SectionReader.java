package offbox.dwarf.encoding;

import java.nio.ByteOrder;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;

/**
 * Reads a section through a small array. Unlike a cursor it reaches past 2 GiB, and it is quick before the JIT compiler
 * has run, which is when most debug information is read.
 */
public final class SectionReader {
    /** Buffer sizes: for a record or two, and for a pass over many. */
    public static final int GLANCE = 128;

    public static final int PASS = 2048;

    private final Bytes section;
    private final boolean bigEndian;
    private final byte[] buffer;
    private long end;
    private long bufferStart;
    private int index;
    private int filled;

    public SectionReader(Bytes section, long position, int bufferSize) {
        this.section = section;
        this.bigEndian = section.order().equals(ByteOrder.BIG_ENDIAN);
        this.buffer = new byte[bufferSize];
        this.end = section.size();
        this.bufferStart = position;
    }

    public long position() {
        return bufferStart + index;
    }

    public long remaining() {
        return end - position();
    }

    /** Makes reads from {@code limit} on fail. */
    public void endAt(long limit) {
        end = Math.min(limit, section.size());
        filled = (int) Math.max(0, Math.min(filled, end - bufferStart));
    }

    public void seek(long position) {
        long inBuffer = position - bufferStart;
        if (inBuffer >= 0 && inBuffer <= filled) {
            index = (int) inBuffer;
        } else {
            bufferStart = position;
            index = 0;
            filled = 0;
        }
    }

    /** Skips a field whose size is known to be small. */
    public void skip(int length) {
        index += length;
    }

    /** Skips a length that was read from the data. */
    public void skipBlock(long length) {
        if (length < 0 || length > remaining()) {
            throw new MalformedException("a block runs past the end of its section");
        }
        seek(position() + length);
    }

    public int u8() {
        if (index >= filled) {
            refill();
        }
        return buffer[index++] & 0xff;
    }

    /** An unsigned number of up to 8 bytes. */
    public long unsigned(int size) {
        if (index + size > filled) {
            refill();
            if (size > filled) {
                throw cutShort();
            }
        }
        byte[] bytes = buffer;
        int start = index;
        index = start + size;
        long value = 0;
        if (bigEndian) {
            for (int i = 0; i < size; i++) {
                value = (value << 8) | (bytes[start + i] & 0xff);
            }
        } else {
            for (int i = size - 1; i >= 0; i--) {
                value = (value << 8) | (bytes[start + i] & 0xff);
            }
        }
        return value;
    }

    public long uleb() {
        if (index < filled && buffer[index] >= 0) {
            return buffer[index++];
        }
        return longUleb();
    }

    public long sleb() {
        long start = position();
        long value = uleb();
        long unusedBits = Long.SIZE - 7 * (position() - start);
        return unusedBits <= 0 ? value : (value << unusedBits) >> unusedBits;
    }

    String string() {
        long start = position();
        skipString();
        return section.string(start);
    }

    public void skipString() {
        int next;
        do {
            next = u8();
        } while (next != 0);
    }

    /** Reads the length that opens a unit or table, confines the reader to it, and returns its offset size: 4 or 8. */
    public int enterUnit() {
        long length = unsigned(4);
        int offsetSize = 4;
        if (length == 0xffffffffL) {
            length = unsigned(8);
            offsetSize = 8;
        }
        if (length < 0 || length > remaining()) {
            throw new MalformedException("a unit runs past the end of its section");
        }
        endAt(position() + length);
        return offsetSize;
    }

    /** Moves past the unit that was entered. */
    public void leaveUnit() {
        seek(end);
        end = section.size();
    }

    private long longUleb() {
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

    private void refill() {
        long position = position();
        if (position < 0 || position >= end) {
            throw cutShort();
        }
        int length = (int) Math.min(buffer.length, end - position);
        section.window(position, length).get(Bytes.indexInWindow(position), buffer, 0, length);
        bufferStart = position;
        index = 0;
        filled = length;
    }

    private MalformedException cutShort() {
        return new MalformedException("debug information ends in the middle of a record at offset " + position());
    }
}
