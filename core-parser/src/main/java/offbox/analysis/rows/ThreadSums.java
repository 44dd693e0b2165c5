package offbox.analysis.rows;

import java.util.List;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.tasks.Cancellation;

/** The weight and the number of the rows of each of a profile's threads, and how many samples have each stack quality. */
public final class ThreadSums {
    private final long[] weights;
    private final int[] counts;
    private final int[] qualities;

    ThreadSums(SelectedRows rows) {
        weights = new long[rows.profile().threads().size()];
        counts = new int[weights.length];
        qualities = new int[StackQuality.values().length];
        add(rows, 1);
    }

    ThreadSums(ThreadSums all, List<SelectedRows> leftOut) {
        weights = all.weights.clone();
        counts = all.counts.clone();
        qualities = all.qualities.clone();
        for (SelectedRows rows : leftOut) {
            add(rows, -1);
        }
    }

    private void add(SelectedRows rows, int sign) {
        SampleTable samples = rows.profile().samples();
        for (int row = 0; row < rows.size(); row++) {
            Cancellation.checkAt(row);
            int thread = rows.thread(row);
            weights[thread] += sign * rows.weight(row);
            counts[thread] += sign;
            if (rows.isSample(row)) {
                qualities[samples.quality(rows.sourceRow(row)).ordinal()] += sign;
            }
        }
    }

    public long weight(int thread) {
        return weights[thread];
    }

    public int count(int thread) {
        return counts[thread];
    }

    public int samplesWith(StackQuality quality) {
        return qualities[quality.ordinal()];
    }

    long totalWeight() {
        long total = 0;
        for (long weight : weights) {
            total += weight;
        }
        return total;
    }
}
