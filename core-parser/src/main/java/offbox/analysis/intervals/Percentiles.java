package offbox.analysis.intervals;

import java.util.Arrays;

/** Exact percentiles by selection, which is several times faster than sorting. */
final class Percentiles {
    /** Pivots that are this unlucky come only from a contrived order; sorting what is left bounds the time. */
    private static final int MAX_ROUNDS = 48;

    private Percentiles() {}

    /**
     * For each of some ascending shares, the least of the first {@code count} values that has this share of them at or
     * below it. It reorders them.
     */
    static long[] of(long[] values, int count, int... percents) {
        long[] found = new long[percents.length];
        for (int at = 0, from = 0; at < found.length; at++) {
            int rank = (int) (((long) count * percents[at] + 99) / 100) - 1;
            found[at] = select(values, from, count, rank);
            from = rank;
        }
        return found;
    }

    /** Afterwards no value before the rank is larger than the one there, and none after it smaller. */
    private static long select(long[] values, int from, int count, int rank) {
        int low = from;
        int high = count - 1;
        for (int round = 0; low < high && round < MAX_ROUNDS; round++) {
            long pivot = values[(low + high) >>> 1];
            int left = low;
            int right = high;
            while (left <= right) {
                while (values[left] < pivot) {
                    left++;
                }
                while (values[right] > pivot) {
                    right--;
                }
                if (left <= right) {
                    long swapped = values[left];
                    values[left++] = values[right];
                    values[right--] = swapped;
                }
            }
            low = rank > right ? left : low;
            high = rank < left ? right : high;
        }
        if (low < high) {
            Arrays.sort(values, low, high + 1);
        }
        return values[rank];
    }
}
