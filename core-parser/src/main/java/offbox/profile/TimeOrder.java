package offbox.profile;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** Sorting and searching of time columns. */
public final class TimeOrder {
    private static final int NEAR = 4;

    private TimeOrder() {}

    /** The first row of an ascending column whose time is at least {@code time}; the row count if there is none. */
    public static int firstAtOrAfter(long[] times, long time) {
        return time == Long.MIN_VALUE ? 0 : firstAfter(times, 0, times.length, time - 1);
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
        return firstAfter(times, low, high, time);
    }

    private static int firstAfter(long[] times, int from, int to, long time) {
        int low = from;
        int high = to;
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
        IntArrayList starts = numberRows(times, rows);
        int runs = starts.size() - 1;
        int[] spare = {};
        for (int step = 1; step < runs; step *= 2) {
            for (int run = 0; run + step < runs; run += 2 * step) {
                int middle = starts.getInt(run + step);
                // Runs that lie far apart in the file hardly overlap in time, so most of their rows stay where they
                // are.
                int start = firstLater(times, rows, starts.getInt(run), middle);
                spare = IntArrays.grow(spare, middle - start, 0);
                merge(times, rows, start, middle, starts.getInt(Math.min(run + 2 * step, runs)), spare);
            }
        }
        return rows;
    }

    /** Returns where each ascending run starts, and then where the last one ends. */
    private static IntArrayList numberRows(long[] times, int[] rows) {
        IntArrayList starts = new IntArrayList();
        starts.add(0);
        for (int row = 1; row < rows.length; row++) {
            rows[row] = row;
            if (times[row] < times[row - 1]) {
                starts.add(row);
            }
        }
        starts.add(rows.length);
        return starts;
    }

    /** The first place before {@code middle} whose row must come after the one there. */
    private static int firstLater(long[] times, int[] rows, int start, int middle) {
        int place = middle;
        while (place > start && times[rows[place - 1]] > times[rows[middle]]) {
            place--;
        }
        return place;
    }

    private static void merge(long[] times, int[] rows, int start, int middle, int end, int[] spare) {
        int leftCount = middle - start;
        System.arraycopy(rows, start, spare, 0, leftCount);
        for (int left = 0, right = middle, out = start; left < leftCount; out++) {
            rows[out] = right == end || times[spare[left]] <= times[rows[right]] ? spare[left++] : rows[right++];
        }
    }
}
