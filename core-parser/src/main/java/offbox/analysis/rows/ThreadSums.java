package offbox.analysis.rows;

import offbox.profile.SampleTable;
import offbox.profile.StackQuality;

/** The weight and the number of the rows of each of a profile's threads, and how many samples have each stack quality. */
public final class ThreadSums {
    private static final int QUALITIES = StackQuality.values().length;

    /** The counts of the qualities, and then a weight and a count for each thread. */
    private final long[] sums;

    ThreadSums(SelectedRows rows) {
        sums = rows.sum(new ByThread(QUALITIES + 2 * rows.profile().threads().size()));
    }

    private static final class ByThread extends FixedSummation {
        ByThread(int length) {
            super(length);
        }

        @Override
        public void add(SelectedRows rows, int sign, long[] sums) {
            for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
                addThreads(batch.threads(), batch.weights(), batch.size(), sign, sums);
                if (batch.ofSamples()) {
                    addQualities(rows.profile().samples(), batch.sampleRows(), batch.size(), sign, sums);
                }
            }
        }
    }

    /** Equal neighbours are usual, and adding to memory would make each row wait for the last. */
    private static void addQualities(SampleTable samples, int[] rows, int count, int sign, long[] sums) {
        int usual = samples.qualityOrdinal(rows[0]);
        int others = 0;
        for (int at = 1; at < count; at++) {
            int quality = samples.qualityOrdinal(rows[at]);
            if (quality != usual) {
                sums[quality] += sign;
                others++;
            }
        }
        sums[usual] += (long) sign * (count - others);
    }

    private static void addThreads(int[] threads, long[] weights, int count, int sign, long[] sums) {
        for (int at = 0; at < count; at++) {
            sums[QUALITIES + 2 * threads[at]] += sign * weights[at];
            sums[QUALITIES + 2 * threads[at] + 1] += sign;
        }
    }

    public long weight(int thread) {
        return sums[QUALITIES + 2 * thread];
    }

    public int count(int thread) {
        return (int) sums[QUALITIES + 2 * thread + 1];
    }

    public int samplesWith(StackQuality quality) {
        return (int) sums[quality.ordinal()];
    }

    long totalWeight() {
        long total = 0;
        for (int at = QUALITIES; at < sums.length; at += 2) {
            total += sums[at];
        }
        return total;
    }
}
