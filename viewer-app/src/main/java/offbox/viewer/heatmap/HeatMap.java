package offbox.viewer.heatmap;

import java.util.Arrays;
import java.util.BitSet;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.Loss;
import offbox.profile.Profile;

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
        long[] sums = rows.sum(new CellSums(grid, selectedStacks));
        costs = Arrays.copyOf(sums, grid.cells());
        selectedCosts = Arrays.copyOfRange(sums, grid.cells(), sums.length);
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
}
