package offbox.analysis.intervals;

import java.util.Arrays;

/** Exact percentiles by selection, which is several times faster than sorting. */
final class Percentiles {
    /** Pivots that are this unlucky come only from a contrived order; sorting what is left bounds the time. */
    private static final int MAX_ROUNDS = 48;

    private Percentiles() {}

    /** The least of the first {@code count} values that has this share of them at or below it. It reorders them. */
    static long of(long[] values, int count, int percent) {
        int rank = (int) (((long) count * percent + 99) / 100) - 1;
        int low = 0;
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
