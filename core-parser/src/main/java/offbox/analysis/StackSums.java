package offbox.analysis;

/**
 * The weight and the number of the rows that end in each of a profile's stacks. Summing here first costs one cache miss
 * a row, where going straight to a tree's node costs four.
 */
final class StackSums {
    /** Pairs of weight and count, which so share a cache line. The rows without a stack come first. */
    private final long[] sums;

    StackSums(Rows rows) {
        sums = new long[2 * (rows.profile().stacks().size() + 1)];
        for (int row = 0; row < rows.size(); row++) {
            int at = 2 * (rows.stack(row) + 1);
            sums[at] += rows.weight(row);
            sums[at + 1]++;
        }
    }

    long weight(int stack) {
        return sums[2 * (stack + 1)];
    }

    int count(int stack) {
        return (int) sums[2 * (stack + 1) + 1];
    }
}
