package offbox.analysis.findings;

import java.util.List;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedRows;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** A stretch of the recording that is ruled by a function which hardly runs at any other time. */
final class OddPhase implements Finder {
    private static final int MOST_SLICES = 50;
    private static final int SAMPLES_A_SLICE = 10;
    private static final int LEAST_SLICES = 10;
    /** Of the function's cost, so much must lie in the phase. */
    private static final double CONFINED = 0.8;

    private static final double LEAST_SHARE = 0.05;
    private static final double LONGEST = 0.5;
    private static final long ROUNDING_NANOS = 1_000_000;

    @Override
    public List<Finding> find(Inquiry inquiry) {
        SelectedRows rows = inquiry.samples;
        int slices = rows == null ? 0 : Math.min(MOST_SLICES, rows.size() / SAMPLES_A_SLICE);
        if (rows == null || slices < LEAST_SLICES || !inquiry.profile.hasTimes()) {
            return List.of();
        }
        Sums<Integer> costs = HotFunctions.costs(inquiry, rows);
        for (int function : costs.atLeast(LEAST_SHARE * (double) rows.totalWeight())) {
            Finding phase = phaseOf(inquiry, rows, slices, function, costs.of(function));
            if (phase != null) {
                return List.of(phase);
            }
        }
        return List.of();
    }

    private static @Nullable Finding phaseOf(Inquiry inquiry, SelectedRows rows, int slices, int function, long cost) {
        long start = inquiry.profile.startNanos();
        long width = (inquiry.profile.endNanos() - start) / slices + 1;
        long[] all = new long[slices];
        long[] its = new long[slices];
        for (int row = 0; row < rows.size(); row++) {
            int slice = (int) Math.max(0, Math.min(slices - 1, (rows.time(row) - start) / width));
            all[slice] += rows.weight(row);
            its[slice] += inquiry.own.function(rows.stack(row)) == function ? rows.weight(row) : 0;
        }
        for (int first = 0, end; first < slices; first = end + 1) {
            long inside = 0;
            long ofAll = 0;
            for (end = first; end < slices && its[end] > 0 && 2 * its[end] >= all[end]; end++) {
                inside += its[end];
                ofAll += all[end];
            }
            if (inside >= CONFINED * (double) cost && end - first <= LONGEST * slices) {
                long unit = width > 10 * ROUNDING_NANOS ? ROUNDING_NANOS : 1;
                TimeRange time = new TimeRange(first * width / unit * unit, end * width / unit * unit);
                String message = "From " + Units.duration(time.fromNanos()).replaceFirst("^0 ns", "the start") + " to "
                        + Units.duration(time.toNanos())
                        + " the program does something else: " + inquiry.name(function) + " takes "
                        + Units.percent(inside, ofAll)
                        + " then, and " + Units.percent(cost - inside, rows.totalWeight() - ofAll) + " at other times.";
                return new Finding(
                        "phase",
                        inquiry.shareOfSamples(inside),
                        message,
                        Exhibit.of(Exhibit.View.STACKS, inquiry.query.withTime(time))
                                .selecting(inquiry.ref(function)));
            }
        }
        return null;
    }
}
