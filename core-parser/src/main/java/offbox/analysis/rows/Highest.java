package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Picks a few of many sums without sorting them all. */
public final class Highest {
    private Highest() {}

    /** The indexes of at most {@code count} sums above 0, the highest first, and of equal ones the earliest. */
    public static int[] among(long[] sums, int count) {
        IntArrayList highest = new IntArrayList();
        for (int index = 0; index < sums.length; index++) {
            int at = highest.size();
            while (at > 0 && sums[highest.getInt(at - 1)] < sums[index]) {
                at--;
            }
            if (at < count && sums[index] > 0) {
                highest.add(at, index);
                highest.size(Math.min(count, highest.size()));
            }
        }
        return highest.toIntArray();
    }
}
