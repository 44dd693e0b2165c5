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

    /** The copy moves along the batch. It holds the largest record, and stays in the core's cache. */
    private static final int COPY_SIZE = 1 << 16;

    /** A sample's fields and registers, and the first frames of its stack, lie within so many bytes. */
    private static final int SAMPLE_HEAD = 768;

    private static final int CACHE_LINE = 64;
    private static final int NEGATIVE_OR_ODD = Integer.MIN_VALUE | 7;

    ByteBuffer buffer = ByteBuffer.allocate(0);
    int start;
    int end;
    /** Where the current record begins and ends. */
    int record;

    int recordEnd;
    /** How many samples it has, if it is known to have nothing else; otherwise 0. */
    int samplesAlone;

    private int firstRow;
    private ByteBuffer ownBuffer = buffer;
    private boolean bigEndian;
    private long header;
    private int sampleCount;

    private long[] words = {};
    private byte[] bytes = {};
    /** Where the bytes that are in {@link #words} begin, and how many they are. */
    private int copyStart;

    private int copied;
    private boolean copying;
    private boolean hasBytes;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    void fill(ByteBuffer buffer, int start, int end) {
        this.buffer = buffer;
        this.start = start;
        this.end = end;
        this.recordEnd = start;
        bigEndian = buffer.order().equals(ByteOrder.BIG_ENDIAN);
        copyStart = start;
        copied = samplesAlone = 0;
        copying = false;
    }

    static boolean areSmall(int records, int size) {
        return records > size / SMALL_RECORD;
    }

    /**
     * One long copy streams from memory, where stepping through small records waits for each header in turn. An array is
     * also read several times faster than a buffer.
     */
    void readFromCopy() {
        copying = true;
        words = words.length == 0 ? new long[COPY_SIZE / Long.BYTES] : words;
    }

    /** Reads the header of a record, and moves the copy so that it holds all of that record. */
    long headerAt(int at) {
        long found = word(at);
        if (copying && (at < copyStart || at - copyStart + sizeIn(found) > copied)) {
            moveCopy(at);
        }
        return found;
    }

    private void moveCopy(int at) {
        copyStart = at;
        copied = Math.min(COPY_SIZE, end - at) & -Long.BYTES;
        hasBytes = false;
        buffer.slice(at, copied).order(buffer.order()).asLongBuffer().get(words, 0, copied / Long.BYTES);
    }

    long word(int at) {
        int offset = at - copyStart;
        return offset < copied && (offset & NEGATIVE_OR_ODD) == 0 ? words[offset >> 3] : buffer.getLong(at);
    }

    /** Copies words of the buffer. */
    void words(int at, long[] into, int count) {
        int offset = at - copyStart;
        if (offset + count * Long.BYTES <= copied && (offset & NEGATIVE_OR_ODD) == 0) {
            System.arraycopy(words, offset >> 3, into, 0, count);
            return;
        }
        for (int index = 0; index < count; index++) {
            into[index] = buffer.getLong(at + index * Long.BYTES);
        }
    }

    /** 64 bits that stand for some words. */
    long hash(int at, int count) {
        long hash = count;
        for (int index = 0; index < count; index++) {
            hash = (hash ^ word(at + index * Long.BYTES)) * 0x9e3779b97f4a7c15L;
            hash ^= hash >>> 29;
        }
        return hash;
    }

    /** Copies bytes of the buffer. */
    public void get(int at, byte[] into, int offset, int length) {
        if (at < copyStart || at - copyStart + length > copied) {
            buffer.get(at, into, offset, length);
            return;
        }
        if (!hasBytes) {
            bytes = bytes.length == 0 ? new byte[COPY_SIZE] : bytes;
            buffer.get(copyStart, bytes, 0, copied);
            hasBytes = true;
        }
        System.arraycopy(bytes, at - copyStart, into, offset, length);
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
     * Brings into the cache what is read of every record. Samples with stack copies are mostly of one size, and stepping
     * by the last size lets the CPU run ahead instead of waiting for each header before it can ask for the next.
     */
    public void prefetch() {
        if (areSmall(sampleCount, end - start)) {
            readFromCopy();
            return;
        }
        int step = RecordType.HEADER_SIZE;
        for (int at = start; at < end; at += step) {
            int size = buffer.getChar(at + 6);
            if (size != step) {
                step = Math.max(RecordType.HEADER_SIZE, size);
            }
            fetchHead(at, Math.min(end - at, Math.min(step, SAMPLE_HEAD)));
        }
    }

    private void fetchHead(int at, int length) {
        // The record before ends with the length of its stack.
        int sum = buffer.get(Math.max(start, at - 2 * Long.BYTES));
        for (int offset = CACHE_LINE; offset < length; offset += CACHE_LINE) {
            sum += buffer.get(at + offset);
        }
        fetched += sum;
    }

    /** Steps to the next record, if there is one. */
    public boolean next() {
        record = recordEnd;
        if (record >= end) {
            return false;
        }
        header = headerAt(record);
        recordEnd = record + Math.max(RecordType.HEADER_SIZE, sizeIn(header));
        return true;
    }

    /** Where the current record is, for {@link #returnTo}. */
    public int position() {
        return record;
    }

    /** Makes a record of this batch the current one again. */
    public void returnTo(int position) {
        record = position;
        header = word(record);
        recordEnd = record + Math.max(RecordType.HEADER_SIZE, sizeIn(header));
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
