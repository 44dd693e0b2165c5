package offbox.perfdata;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A run of whole records in a buffer, and a cursor over them. It is the unit of work that threads share out, and is
 * filled again and again, so that reading allocates nothing.
 */
public final class RecordBatch {
    /** Large enough to make handing it out free, small enough to keep all cores busy to the end. */
    static final int TARGET_SIZE = 1 << 20;

    /** Records that are smaller than this on average are read from a copy. */
    private static final int SMALL_RECORD = 1024;

    ByteBuffer buffer = ByteBuffer.allocate(0);
    int start;
    int end;
    /** Where the current record begins and ends. */
    int record;

    int recordEnd;
    private int firstRow;
    private ByteBuffer ownBuffer = buffer;
    private boolean bigEndian;
    private long header;
    private int sampleCount;

    private long[] words = {};
    private byte[] bytes = {};
    /** How many bytes from the start are in {@link #words}. */
    private int copied;

    private boolean hasBytes;

    void fill(ByteBuffer buffer, int start, int end) {
        this.buffer = buffer;
        this.start = start;
        this.end = end;
        this.recordEnd = start;
        bigEndian = buffer.order().equals(ByteOrder.BIG_ENDIAN);
        copied = 0;
        hasBytes = false;
    }

    static boolean areSmall(int records, int size) {
        return records > size / SMALL_RECORD;
    }

    /**
     * One long copy streams from memory, where stepping through small records waits for each header in turn. An array is
     * also read several times faster than a buffer.
     */
    void copyWords() {
        int count = (end - start) / Long.BYTES;
        words = words.length < count ? new long[count + count / 8] : words;
        buffer.slice(start, end - start).order(buffer.order()).asLongBuffer().get(words, 0, count);
        copied = count * Long.BYTES;
    }

    long word(int at) {
        int offset = at - start;
        return offset < copied && (offset & 7) == 0 ? words[offset >> 3] : buffer.getLong(at);
    }

    void words(int at, long[] into, int count) {
        int offset = at - start;
        if (offset + count * Long.BYTES <= copied && (offset & 7) == 0) {
            System.arraycopy(words, offset >> 3, into, 0, count);
            return;
        }
        for (int index = 0; index < count; index++) {
            into[index] = buffer.getLong(at + index * Long.BYTES);
        }
    }

    /** Copies bytes of the buffer. */
    public void get(int at, byte[] into, int offset, int length) {
        if (copied == 0) {
            buffer.get(at, into, offset, length);
            return;
        }
        if (!hasBytes) {
            bytes = bytes.length < end - start ? new byte[words.length * Long.BYTES + Long.BYTES] : bytes;
            buffer.get(start, bytes, 0, end - start);
            hasBytes = true;
        }
        System.arraycopy(bytes, at - start, into, offset, length);
    }

    /** The first four bytes of a word: of a header, the record's type. */
    int firstHalf(long word) {
        return (int) (bigEndian ? word >> Integer.SIZE : word);
    }

    int secondHalf(long word) {
        return (int) (bigEndian ? word : word >> Integer.SIZE);
    }

    int sizeIn(long recordHeader) {
        return (char) (bigEndian ? recordHeader : recordHeader >> 48);
    }

    /** Room for decompressed records: the target size, and the largest record that may be left from the last batch. */
    ByteBuffer ownBuffer() {
        if (ownBuffer.capacity() == 0) {
            ownBuffer = ByteBuffer.allocateDirect(TARGET_SIZE + (1 << 16));
        }
        return ownBuffer;
    }

    /**
     * Brings the headers into the cache. Samples with stack copies are all of one size, and stepping by the last size
     * lets the CPU run ahead instead of waiting for each header before it can ask for the next.
     */
    public void prefetch() {
        if (areSmall(sampleCount, end - start)) {
            copyWords();
            return;
        }
        int step = RecordType.HEADER_SIZE;
        for (int at = start; at < end; at += step) {
            int size = buffer.getChar(at + 6);
            if (size != step) {
                step = Math.max(RecordType.HEADER_SIZE, size);
            }
        }
    }

    /** Steps to the next record, if there is one. */
    public boolean next() {
        record = recordEnd;
        if (record >= end) {
            return false;
        }
        header = word(record);
        recordEnd = record + Math.max(RecordType.HEADER_SIZE, sizeIn(header));
        return true;
    }

    public int type() {
        return firstHalf(header);
    }

    int misc() {
        return (char) (header >> (bigEndian ? 16 : 32));
    }

    /** How many sample records come before this batch. */
    public int firstRow() {
        return firstRow;
    }

    void rows(int first, int next) {
        firstRow = first;
        sampleCount = next - first;
    }
}
