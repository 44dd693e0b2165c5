package offbox.analysis.rows;

/**
 * The weight and the number of the rows that end in each of a profile's stacks. Summing here first costs one cache miss
 * a row, where going straight to a tree's node costs four.
 */
public final class StackSums {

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
            for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
                addBatch(batch.stacks(), batch.weights(), batch.size(), sign, sums);
            }
        }
    }

    /** The loop that misses the cache does nothing else, so that the processor can wait for many misses at once. */
    private static void addBatch(int[] stacks, long[] weights, int count, int sign, long[] sums) {
        for (int at = 0; at < count; at++) {
            sums[2 * (stacks[at] + 1)] += sign * weights[at];
            sums[2 * (stacks[at] + 1) + 1] += sign;
        }
    }

    public long weight(int stack) {
        return sums[2 * (stack + 1)];
    }

    public int count(int stack) {
        return (int) sums[2 * (stack + 1) + 1];
    }
}
