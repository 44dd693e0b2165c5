package offbox.analysis.rows;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import offbox.tasks.Cancellation;

/** Sorts all rows of a cost into numbered classes once, so that those of any filter are quickly summed by class. */
public final class RowClasses implements Summation {
    public static final int NONE = -1;

    private final Object topic;

    /** By slot, the class plus one. */
    private final int[] classes;

    private int count;

    /** @param classOfRow gives a number from 0 on for a row of {@code all}, or {@link #NONE} */
    public RowClasses(Object topic, SelectedRows all, IntUnaryOperator classOfRow) {
        this.topic = topic;
        classes = new int[all.slotCount()];
        for (int row = 0; row < all.size(); row++) {
            Cancellation.checkAt(row);
            int found = classOfRow.applyAsInt(row) + 1;
            classes[all.slot(row)] = found;
            count = Math.max(count, found);
        }
    }

    /** By class. */
    public long[] weightsOf(SelectedRows rows) {
        return Arrays.copyOfRange(rows.sum(this), 1, length());
    }

    @Override
    public int length() {
        return count + 1;
    }

    @Override
    public void add(SelectedRows rows, int sign, long[] sums) {
        for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
            add(batch.slots(), batch.weights(), batch.size(), sign, sums);
        }
    }

    private void add(int[] slots, long[] weights, int size, int sign, long[] sums) {
        for (int at = 0; at < size; at++) {
            sums[classes[slots[at]]] += sign * weights[at];
        }
    }

    @Override
    public Object topic() {
        return topic;
    }

    public long bytes() {
        return 4L * classes.length;
    }
}
