package offbox.analysis.intervals;

import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalTable;

/** How many calls took how long, in buckets of equal width on the logarithmic scale. Only timed calls count. */
public final class DurationHistogram {
    private final DurationIndex index;
    private final int[] counts;
    private final int[] failures;

    public DurationHistogram(SelectedIntervals calls, DurationIndex index) {
        this.index = index;
        counts = new int[index.bucketCount()];
        failures = new int[counts.length];
        IntervalTable table = calls.table();
        for (int at = 0; at < calls.size(); at++) {
            int row = calls.row(at);
            int bucket = index.bucket(row);
            if (bucket != DurationIndex.UNTIMED) {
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
        return index.bucketAt(decade);
    }

    /** Where a bucket starts on that scale. It ends where the next one starts. */
    public double decade(int bucket) {
        return index.decadeOfEdge(bucket);
    }

    /** The shortest duration in a bucket. */
    public long from(int bucket) {
        return index.edge(bucket);
    }

    /** The longest duration in a bucket. */
    public long to(int bucket) {
        return Math.max(index.edge(bucket), index.edge(bucket + 1) - 1);
    }

    public int count(int bucket) {
        return counts[bucket];
    }

    public int failures(int bucket) {
        return failures[bucket];
    }
}
