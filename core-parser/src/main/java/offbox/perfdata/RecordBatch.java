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
