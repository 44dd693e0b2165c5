package offbox.viewer.heatmap;

import java.util.BitSet;
import offbox.analysis.rows.IdSet;
import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.Summation;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/**
 * The cost in each cell of a grid, and after them the cost of some stacks in each.
 *
 * @param selectedStacks not to be changed
 */
record CellSums(HeatGrid grid, BitSet selectedStacks) implements Summation {
    @Override
    public int length() {
        return 2 * grid.cells();
    }

    @Override
    public void add(SelectedRows rows, int sign, long[] sums) {
        IdSet selected = selectedStacks.isEmpty()
                ? null
                : IdSet.of(selectedStacks, rows.profile().stacks().size());
        long[] all = new long[grid.cells()];
        long[] ofSelected = new long[all.length];
        if (rows.measure().cost().ofIntervals()) {
            sumSpans(rows, selected, new Spans(all, grid.cellNanos()), new Spans(ofSelected, grid.cellNanos()));
        } else {
            sumMoments(rows, selected, all, ofSelected);
        }
        for (int cell = 0; cell < all.length; cell++) {
            sums[cell] += sign * all[cell];
            sums[all.length + cell] += sign * ofSelected[cell];
        }
    }

    private void sumMoments(SelectedRows rows, @Nullable IdSet selected, long[] all, long[] ofSelected) {
        long origin = rows.profile().startNanos();
        RowBatch batch = new RowBatch(rows);
        for (int cell = 0; cell < all.length; cell++) {
            batch.startOnSamples(origin + grid.time(cell), origin + grid.time(cell + 1));
            while (batch.next()) {
                addBatch(batch, selected, cell, all, ofSelected);
            }
        }
    }

    private static void addBatch(RowBatch batch, @Nullable IdSet selected, int cell, long[] all, long[] ofSelected) {
        long[] weights = batch.weights();
        int[] stacks = batch.stacks();
        for (int at = 0; at < batch.size(); at++) {
            all[cell] += weights[at];
            ofSelected[cell] += weights[at] * bit(stacks[at], selected);
        }
    }

    private void sumSpans(SelectedRows rows, @Nullable IdSet selected, Spans all, Spans ofSelected) {
        long origin = rows.profile().startNanos() + grid.start();
        int end = rows.firstRowAtOrAfter(origin + grid.columns() * grid.columnNanos());
        boolean lasting = rows.measure().cost().hasDurations();
        for (int row = 0; row < end; row++) {
            if (rows.placedInTime(row)) {
                long from = rows.time(row) - origin;
                long duration = lasting ? rows.duration(row) : 0;
                all.add(from, duration, rows.weight(row));
                if (bit(rows.stack(row), selected) != 0) {
                    ofSelected.add(from, duration, rows.weight(row));
                }
            }
        }
        all.finish();
        ofSelected.finish();
    }

    /** 1 or 0. */
    private static int bit(int stack, @Nullable IdSet selected) {
        return selected == null || stack == StackTable.NONE ? 0 : selected.bit(stack);
    }

    /** Adds a span in constant time, however many cells it covers. */
    private static final class Spans {
        private final long[] sums;
        private final long cellNanos;

        /** How many more spans cover the whole of a cell than of the one before. */
        private final int[] opened;

        Spans(long[] sums, long cellNanos) {
            this.sums = sums;
            this.cellNanos = cellNanos;
            opened = new int[sums.length];
        }

        void add(long start, long duration, long weight) {
            if (duration == 0 && start >= 0) {
                sums[(int) (start / cellNanos)] += weight;
            }
            long from = Math.max(0, start);
            long to = Math.min(sums.length * cellNanos, start + duration);
            if (from < to) {
                int first = (int) (from / cellNanos);
                int last = (int) ((to - 1) / cellNanos);
                sums[first] -= from - first * cellNanos;
                sums[last] += to - last * cellNanos;
                opened[first]++;
                opened[last]--;
            }
        }

        void finish() {
            long open = 0;
            for (int cell = 0; cell < sums.length; cell++) {
                open += opened[cell];
                sums[cell] += open * cellNanos;
            }
        }
    }
}
