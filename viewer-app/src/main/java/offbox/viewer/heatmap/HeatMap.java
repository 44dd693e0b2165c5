package offbox.viewer.heatmap;

import java.util.Arrays;
import java.util.BitSet;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.IdSet;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.Loss;
import offbox.profile.Profile;
import offbox.profile.StackTable;

/** The cost in each cell of a grid. A call or a wait is shared among the cells that it lasts through. */
final class HeatMap {
    /** The hottest hundredth of the cells does not set the scale, so that one burst cannot wash out the rest. */
    private static final double SCALE_PERCENTILE = 0.99;
    /** The scale reaches this many times the median at least, so that a steady load is not all in the hottest colour. */
    private static final int HEADROOM = 2;

    final HeatGrid grid;
    final Measure measure;
    final Profile profile;
    /** The cost that gets the hottest colour. */
    final long scale;

    final long peak;
    final int rowCount;
    final boolean hasSelection;
    private final long[] costs;
    private final long[] selectedCosts;
    private final long[] lost;

    /** @param selectedStacks the ids of the stacks whose cost is also summed apart */
    HeatMap(SelectedRows rows, HeatGrid grid, BitSet selectedStacks) {
        this.grid = grid;
        measure = rows.measure();
        rowCount = rows.size();
        hasSelection = !selectedStacks.isEmpty();
        profile = rows.profile();
        costs = new long[grid.cells()];
        selectedCosts = new long[grid.cells()];
        IdSet sieve = IdSet.of(selectedStacks, profile.stacks().size());
        if (measure.cost().hasDurations()) {
            sumSpans(rows, sieve);
        } else {
            sumMoments(rows, sieve);
        }
        lost = new long[grid.cells()];
        for (Loss loss : profile.losses()) {
            // A loss is often reported after the last sample.
            long time = Math.max(0, Math.min(profile.endNanos(), loss.timeNanos()) - profile.startNanos());
            if (time >= grid.start() && time < grid.time(grid.cells())) {
                lost[(int) ((time - grid.start()) / grid.cellNanos())] += loss.count();
            }
        }
        long[] used = Arrays.stream(costs).filter(cost -> cost > 0).sorted().toArray();
        scale = used.length == 0
                ? 0
                : Math.max(used[(int) (used.length * SCALE_PERCENTILE)], HEADROOM * used[used.length / 2]);
        peak = used.length == 0 ? 0 : used[used.length - 1];
    }

    long cost(int cell) {
        return costs[cell];
    }

    long selectedCost(int cell) {
        return selectedCosts[cell];
    }

    /** The records that the kernel dropped. Without a mark, their gap would pass for a stall. */
    long lost(int cell) {
        return lost[cell];
    }

    /** The cells from here on lie after the end of the recording. */
    int endOfRecording() {
        return (int) Math.min(
                grid.cells(), (profile.endNanos() - profile.startNanos() - grid.start()) / grid.cellNanos() + 1);
    }

    private void sumMoments(SelectedRows rows, IdSet selectedStacks) {
        int row = rows.firstRowAtOrAfter(profile.startNanos() + grid.start());
        for (int cell = 0; cell < costs.length; cell++) {
            int end = rows.firstRowAtOrAfter(profile.startNanos() + grid.time(cell + 1));
            sumCell(cell, rows, row, end, selectedStacks);
            row = end;
        }
    }

    private void sumCell(int cell, SelectedRows rows, int from, int to, IdSet selectedStacks) {
        long cost = 0;
        long selectedCost = 0;
        for (int row = from; row < to; row++) {
            long weight = rows.weight(row);
            cost += weight;
            selectedCost += weight * selected(rows, row, selectedStacks);
        }
        costs[cell] = cost;
        selectedCosts[cell] = selectedCost;
    }

    private void sumSpans(SelectedRows rows, IdSet selectedStacks) {
        Spans all = new Spans(costs);
        Spans selected = new Spans(selectedCosts);
        long origin = profile.startNanos() + grid.start();
        int end = rows.firstRowAtOrAfter(origin + grid.columns() * grid.columnNanos());
        for (int row = 0; row < end; row++) {
            if (rows.placedInTime(row)) {
                long from = rows.time(row) - origin;
                all.add(from, rows.duration(row), rows.weight(row));
                if (selected(rows, row, selectedStacks) != 0) {
                    selected.add(from, rows.duration(row), rows.weight(row));
                }
            }
        }
        all.finish();
        selected.finish();
    }

    /** 1 or 0. */
    private int selected(SelectedRows rows, int row, IdSet selectedStacks) {
        return !hasSelection || rows.stack(row) == StackTable.NONE ? 0 : selectedStacks.bit(rows.stack(row));
    }

    /** Adds a span in constant time, however many cells it covers. */
    private final class Spans {
        private final long[] sums;
        /** How many more spans cover the whole of a cell than of the one before. */
        private final int[] opened;

        private final long cellNanos = grid.cellNanos();

        Spans(long[] sums) {
            this.sums = sums;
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
