package offbox.analysis.intervals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import offbox.profile.IntervalTable;

/** What charts of intervals need under every filter, worked out once: a scale of durations and a rank for each name. */
public final class DurationIndex {
    private static final int BUCKETS_PER_DECADE = 6;

    /** The bucket of a row without a duration. */
    static final int UNTIMED = -1;

    private final float[] decades;
    private final byte[] buckets;

    /** Where each bucket starts, and then where the last one ends. */
    private final long[] edges;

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
        edges = new long[(highestDecade - lowestDecade) * BUCKETS_PER_DECADE + 1];
        Arrays.setAll(edges, edge -> nanosAt(decadeOfEdge(edge)));
        buckets = new byte[decades.length];
        for (int row = 0; row < buckets.length; row++) {
            buckets[row] = (byte) findBucket(row, table.duration(row));
        }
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

    private int findBucket(int row, long duration) {
        if (duration == IntervalTable.NO_DURATION) {
            return UNTIMED;
        }
        int bucket = bucketAt(decade(row));
        // The logarithm is rounded, but a bucket must hold just the calls that a filter by its edges keeps.
        while (bucket > 0 && duration < edges[bucket]) {
            bucket--;
        }
        while (bucket < bucketCount() - 1 && duration >= edges[bucket + 1]) {
            bucket++;
        }
        return bucket;
    }

    int bucketCount() {
        return edges.length - 1;
    }

    int bucket(int row) {
        return buckets[row];
    }

    int bucketAt(double decade) {
        return Math.max(0, Math.min(bucketCount() - 1, (int) ((decade - lowestDecade) * BUCKETS_PER_DECADE)));
    }

    long edge(int edge) {
        return edges[edge];
    }

    double decadeOfEdge(int edge) {
        return lowestDecade + (double) edge / BUCKETS_PER_DECADE;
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
