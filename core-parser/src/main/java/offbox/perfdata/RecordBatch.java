package offbox.perfdata;

import java.nio.ByteBuffer;

/**
 * A run of whole records in a buffer, and a cursor over them. It is the unit of work that threads share out, and is
 * filled again and again, so that reading allocates nothing.
 */
public final class RecordBatch {
    /** Large enough to make handing it out free, small enough to keep all cores busy to the end. */
    static final int TARGET_SIZE = 1 << 20;

    ByteBuffer buffer = ByteBuffer.allocate(0);
    int start;
    int end;
    /** Where the current record begins and ends. */
    int record;

    int recordEnd;
    private int firstRow;
    private ByteBuffer ownBuffer = buffer;

    void fill(ByteBuffer buffer, int start, int end) {
        this.buffer = buffer;
        this.start = start;
        this.end = end;
        this.recordEnd = start;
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
        recordEnd = record + Math.max(RecordType.HEADER_SIZE, buffer.getChar(record + 6));
        return true;
    }

    public int type() {
        return buffer.getInt(record);
    }

    int misc() {
        return buffer.getChar(record + 4);
    }

    /** How many sample records come before this batch. */
    public int firstRow() {
        return firstRow;
    }

    void firstRow(int row) {
        firstRow = row;
    }
}
