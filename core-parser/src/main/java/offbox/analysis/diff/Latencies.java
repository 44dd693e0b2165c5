package offbox.analysis.diff;

import java.util.Arrays;

/** The durations of some system calls or waits on one side, in nanoseconds. */
public final class Latencies {
    private final long[] sorted;

    Latencies(long[] durations) {
        sorted = durations;
        Arrays.sort(sorted);
    }

    public int count() {
        return sorted.length;
    }

    /** The shortest duration that this share of the calls does not exceed; 0 without calls. */
    public long percentile(double share) {
        return sorted.length == 0 ? 0 : sorted[Math.max(0, (int) Math.ceil(share * sorted.length) - 1)];
    }

    public int countBelow(double nanos) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < nanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
