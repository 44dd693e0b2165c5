package offbox.perfdata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands the scanned batches to any number of threads, in file order. Compressed ones are unpacked a second time, which
 * keeps their stack bytes off the heap.
 */
public final class BatchQueue implements AutoCloseable {
    private final List<RecordScanner.Stored> stored;
    private final List<StoredRecords> compressedParts;
    /** Each batch's first row, and at the end the number of rows. */
    private final int[] firstRows;

    private int taken;
    private int compressedPartsDone;
    private @Nullable CompressedRecords stream;

    BatchQueue(List<RecordScanner.Stored> stored, List<StoredRecords> compressedParts, int[] firstRows) {
        this.stored = stored;
        this.compressedParts = compressedParts;
        this.firstRows = firstRows;
    }

    /** Fills the caller's batch with the next one, if any is left. */
    public synchronized boolean take(RecordBatch batch) {
        if (isEmpty()) {
            return false;
        }
        if (taken < stored.size()) {
            RecordScanner.Stored next = stored.get(taken);
            batch.fill(next.buffer(), next.start(), next.end());
        } else {
            unpackNext(batch);
        }
        batch.rows(firstRows[taken], firstRows[++taken]);
        return true;
    }

    private void unpackNext(RecordBatch batch) {
        for (; compressedPartsDone < compressedParts.size(); compressedPartsDone++) {
            if (stream == null) {
                stream = new CompressedRecords(
                        compressedParts.get(compressedPartsDone).fromStart());
            }
            if (stream.next(batch)) {
                return;
            }
            close();
        }
        batch.fill(batch.buffer, 0, 0);
    }

    public synchronized boolean isEmpty() {
        return taken == firstRows.length - 1;
    }

    /** How many samples the batches that were taken have. */
    public synchronized int rowsTaken() {
        return firstRows[taken];
    }

    public int rowCount() {
        return firstRows[firstRows.length - 1];
    }

    @Override
    public synchronized void close() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
