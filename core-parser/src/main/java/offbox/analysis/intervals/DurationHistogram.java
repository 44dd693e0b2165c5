package offbox.analysis.intervals;

import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalTable;

/** How many calls took how long, in buckets of equal width on the logarithmic scale. Only timed calls count. */
public final class DurationHistogram {
    public static final int BUCKETS_PER_DECADE = 6;

    private final int lowestDecade;
    private final long[] edges;
    private final int[] counts;
    private final int[] failures;

    public DurationHistogram(SelectedIntervals calls, DurationIndex index) {
        lowestDecade = index.lowestDecade();
        int size = (index.highestDecade() - lowestDecade) * BUCKETS_PER_DECADE;
        counts = new int[size];
        failures = new int[size];
        edges = new long[size + 1];
        for (int edge = 0; edge <= size; edge++) {
            edges[edge] = DurationIndex.nanosAt(decade(edge));
        }
        IntervalTable table = calls.table();
        for (int at = 0; at < calls.size(); at++) {
            int row = calls.row(at);
            long duration = table.duration(row);
            if (duration != IntervalTable.NO_DURATION) {
                int bucket = bucketAt(index.decade(row));
                // The logarithm is rounded, but a bucket must hold just the calls that a filter by its edges keeps.
                while (bucket > 0 && duration < edges[bucket]) {
                    bucket--;
                }
                while (bucket < size - 1 && duration >= edges[bucket + 1]) {
                    bucket++;
                }
                counts[bucket]++;
                failures[bucket] += table.failed(row) ? 1 : 0;
            }
        }
    }

    public int size() {
        return counts.length;
    }

    /** The bucket at a place on the scale of {@link DurationIndex#decadeOf}, or the nearest one. */
    public int bucketAt(double decade) {
        return Math.max(0, Math.min(size() - 1, (int) ((decade - lowestDecade) * BUCKETS_PER_DECADE)));
    }

    /** Where a bucket starts on that scale. It ends where the next one starts. */
    public double decade(int bucket) {
        return lowestDecade + (double) bucket / BUCKETS_PER_DECADE;
    }

    /** The shortest duration in a bucket. */
    public long from(int bucket) {
        return edges[bucket];
    }

    /** The longest duration in a bucket. */
    public long to(int bucket) {
        return Math.max(edges[bucket], edges[bucket + 1] - 1);
    }

    public int count(int bucket) {
        return counts[bucket];
    }

    public int failures(int bucket) {
        return failures[bucket];
    }
}
