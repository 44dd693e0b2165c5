package offbox.elf;

/** Sorts and searches unsigned addresses without an object for each. */
public final class AddressOrder {
    private static final int FEW = 64;
    private static final int DIGIT_BITS = 11;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    private AddressOrder() {}

    /**
     * The rows 0 to {@code count} in order of address, equal ones in their old order. A radix sort: its plain loops
     * are compiled within milliseconds of a cold start, and digits that all addresses share cost nothing.
     */
    public static int[] sortedRows(long[] addresses, int count) {
        if (count <= FEW) {
            return byInsertion(addresses, count);
        }
        int[] rows = new int[count];
        long differing = 0;
        boolean sorted = true;
        for (int row = 1; row < count; row++) {
            rows[row] = row;
            differing |= addresses[row] ^ addresses[0];
            sorted &= addresses[row - 1] + Long.MIN_VALUE <= addresses[row] + Long.MIN_VALUE;
        }
        int[] spare = new int[sorted ? 0 : count];
        for (int shift = 0; !sorted && shift < Long.SIZE; shift += DIGIT_BITS) {
            if (((differing >>> shift) & DIGIT_MASK) != 0) {
                int[] next = spare;
                sortByDigit(addresses, rows, next, shift);
                spare = rows;
                rows = next;
            }
        }
        return rows;
    }

    private static int[] byInsertion(long[] addresses, int count) {
        int[] rows = new int[count];
        for (int row = 0; row < count; row++) {
            int place = row;
            for (;
                    place > 0 && addresses[rows[place - 1]] + Long.MIN_VALUE > addresses[row] + Long.MIN_VALUE;
                    place--) {
                rows[place] = rows[place - 1];
            }
            rows[place] = row;
        }
        return rows;
    }

    /** The first place in {@code sortedRows} whose address is above {@code address}. */
    public static int firstAbove(long[] addresses, int[] sortedRows, long address) {
        int low = 0;
        int high = sortedRows.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Long.compareUnsigned(addresses[sortedRows[middle]], address) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static void sortByDigit(long[] addresses, int[] from, int[] to, int shift) {
        int[] places = new int[DIGIT_MASK + 2];
        for (int row : from) {
            places[((int) (addresses[row] >>> shift) & DIGIT_MASK) + 1]++;
        }
        for (int digit = 1; digit < places.length; digit++) {
            places[digit] += places[digit - 1];
        }
        for (int row : from) {
            to[places[(int) (addresses[row] >>> shift) & DIGIT_MASK]++] = row;
        }
    }
}
