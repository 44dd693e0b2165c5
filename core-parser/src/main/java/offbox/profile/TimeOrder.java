package offbox.profile;

/** Sorting and searching of time columns. */
public final class TimeOrder {
    private static final int NEAR = 4;

    private TimeOrder() {}

    /** The first row of an ascending column whose time is at least {@code time}; the row count if there is none. */
    public static int firstAtOrAfter(long[] times, long time) {
        int low = 0;
        int high = times.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Among some places of an ascending column, the first whose time is later. It is quickest if that is near {@code hint}. */
    public static int firstAfter(long[] times, int from, int to, long time, int hint) {
        int low = from;
        int high = to;
        if (hint - NEAR > low && hint - NEAR < high && times[hint - NEAR] <= time) {
            low = hint - NEAR;
        }
        if (hint + NEAR >= low && hint + NEAR < high && times[hint + NEAR] > time) {
            high = hint + NEAR;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /**
     * The first {@code count} rows, ordered by time and then by row. A recording is a few long ascending runs, one for
     * each time a CPU's buffer was emptied, so this merges the runs that it finds.
     */
    public static int[] of(long[] times, int count) {
        int[] rows = new int[count];
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        int[] merged = null;
        while (endOfRun(times, rows, 0) < count) {
            if (merged == null) {
                merged = new int[count];
            }
            for (int start = 0; start < count; ) {
                int middle = endOfRun(times, rows, start);
                int end = endOfRun(times, rows, middle);
                merge(times, rows, start, middle, end, merged);
                start = end;
            }
            int[] spare = rows;
            rows = merged;
            merged = spare;
        }
        return rows;
    }

    private static int endOfRun(long[] times, int[] rows, int start) {
        int end = Math.min(start + 1, rows.length);
        while (end < rows.length && times[rows[end - 1]] <= times[rows[end]]) {
            end++;
        }
        return end;
    }

    private static void merge(long[] times, int[] rows, int start, int middle, int end, int[] merged) {
        int left = start;
        int right = middle;
        for (int out = start; out < end; out++) {
            boolean fromLeft = right == end || (left < middle && times[rows[left]] <= times[rows[right]]);
            merged[out] = fromLeft ? rows[left++] : rows[right++];
        }
    }
}
