package offbox.analysis.intervals;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import offbox.profile.IntervalTable;

/** What charts of intervals need under every filter, worked out once: a scale of durations and a rank for each name. */
public final class DurationIndex {
    private final float[] decades;
    private final int[] ranks;
    private final int lowestDecade;
    private final int highestDecade;

    public DurationIndex(IntervalTable table) {
        decades = new float[table.size()];
        long[] totals = new long[table.names().size()];
        long shortest = Long.MAX_VALUE;
        long longest = 1;
        for (int row = 0; row < decades.length; row++) {
            long span = table.length(row);
            if (span > 0) {
                decades[row] = (float) decadeOf(span);
                shortest = Math.min(shortest, span);
                longest = Math.max(longest, span);
                totals[table.nameId(row)] += span;
            }
        }
        lowestDecade = (int) decadeOf(Math.min(shortest, longest));
        highestDecade = (int) decadeOf(longest) + 1;
        List<Integer> names = new ArrayList<>();
        for (int name = 0; name < totals.length; name++) {
            names.add(name);
        }
        names.sort(Comparator.comparingLong(name -> -totals[name]));
        ranks = new int[totals.length];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[names.get(rank)] = rank;
        }
    }

    /** A duration's place on the logarithmic scale: 3 for a microsecond, 6 for a millisecond. */
    public static double decadeOf(long nanos) {
        return Math.log10((double) Math.max(1, nanos));
    }

    public static long nanosAt(double decade) {
        return Math.round(Math.pow(10, decade));
    }

    /** A call that is not known to have taken any time lies at the foot of the scale. */
    public double decade(int row) {
        return Math.max(lowestDecade, decades[row]);
    }

    public int lowestDecade() {
        return lowestDecade;
    }

    /** Above every call. */
    public int highestDecade() {
        return highestDecade;
    }

    /** 0 for the name that took the most time in the whole recording. */
    public int rank(int nameId) {
        return ranks[nameId];
    }
}
