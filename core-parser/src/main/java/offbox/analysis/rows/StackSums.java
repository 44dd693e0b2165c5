package offbox.analysis.rows;

import offbox.tasks.Cancellation;

/**
 * The weight and the number of the rows that end in each of a profile's stacks. Summing here first costs one cache miss
 * a row, where going straight to a tree's node costs four.
 */
public final class StackSums {
    private static final int BATCH = 512;

    /** Pairs of weight and count, which so share a cache line. The rows without a stack come first. */
    private final long[] sums;

    StackSums(SelectedRows rows) {
        sums = rows.sum(new ByStack(2 * (rows.profile().stacks().size() + 1)));
    }

    private static final class ByStack extends FixedSummation {
        ByStack(int length) {
            super(length);
        }

        @Override
        public void add(SelectedRows rows, int sign, long[] sums) {
            int[] places = new int[BATCH];
            long[] weights = new long[BATCH];
            for (int first = 0; first < rows.size(); first += BATCH) {
                Cancellation.checkAt(first);
                addBatch(rows, first, sign, places, weights, sums);
            }
        }
    }

    /** The loop that misses the cache does nothing else, so that the processor can wait for many misses at once. */
    private static void addBatch(SelectedRows rows, int first, int sign, int[] places, long[] weights, long[] sums) {
        int count = Math.min(BATCH, rows.size() - first);
        for (int at = 0; at < count; at++) {
            places[at] = 2 * (rows.stack(first + at) + 1);
            weights[at] = sign * rows.weight(first + at);
        }
        for (int at = 0; at < count; at++) {
            sums[places[at]] += weights[at];
            sums[places[at] + 1] += sign;
        }
    }

    public long weight(int stack) {
        return sums[2 * (stack + 1)];
    }

    public int count(int stack) {
        return (int) sums[2 * (stack + 1) + 1];
    }
}
