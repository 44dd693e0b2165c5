package offbox.analysis.rows;

import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.tasks.Cancellation;

/** The weight and the number of the rows of each of a profile's threads, and how many samples have each stack quality. */
public final class ThreadSums {
    private static final int QUALITIES = StackQuality.values().length;
    private static final int FIELD_BITS = Long.SIZE / QUALITIES;
    private static final int BATCH = 1 << (FIELD_BITS - 1);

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
            for (int first = 0; first < rows.size(); first += BATCH) {
                Cancellation.checkAt(first);
                addBatch(rows, first, Math.min(rows.size(), first + BATCH), sign, sums);
            }
        }
    }

    /** The qualities are counted in the fields of one long, since adding to memory would make each row wait for the last. */
    private static void addBatch(SelectedRows rows, int from, int to, int sign, long[] sums) {
        SampleTable samples = rows.profile().samples();
        long qualities = 0;
        for (int row = from; row < to; row++) {
            int at = QUALITIES + 2 * rows.thread(row);
            sums[at] += sign * rows.weight(row);
            sums[at + 1] += sign;
            qualities += rows.isSample(row) ? 1L << (FIELD_BITS * samples.qualityOrdinal(rows.sourceRow(row))) : 0;
        }
        for (int quality = 0; quality < QUALITIES; quality++) {
            sums[quality] += sign * ((qualities >>> (FIELD_BITS * quality)) & ((1 << FIELD_BITS) - 1));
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
