package offbox.dwarf.info;

import java.util.Arrays;
import java.util.stream.IntStream;
import offbox.diagnostics.MalformedException;
import offbox.elf.AddressOrder;

/**
 * Address ranges, which may overlap, each with an id. Addresses compare as signed numbers, which is sound because no
 * code straddles the middle of the address space.
 */
final class AddressIndex {
    private final long[] starts;
    private final long[] ends;
    private final int[] ids;

    /** The highest end among the ranges up to each one: it tells a backward search when to stop. */
    private final long[] reach;

    private AddressIndex(Builder ranges, int[] order) {
        starts = new long[order.length];
        ends = new long[order.length];
        ids = new int[order.length];
        reach = new long[order.length];
        long highest = Long.MIN_VALUE;
        for (int i = 0; i < order.length; i++) {
            starts[i] = ranges.starts[order[i]];
            ends[i] = ranges.ends[order[i]];
            ids[i] = ranges.ids[order[i]];
            highest = ends[i] > highest ? ends[i] : highest;
            reach[i] = highest;
        }
    }

    /** The highest id among the ranges that hold the address, or -1. */
    int highestAt(long address) {
        int best = -1;
        for (int i = lastAtOrBefore(starts, 0, starts.length, address); i >= 0 && reach[i] > address; i--) {
            if (ends[i] > address && ids[i] > best) {
                best = ids[i];
            }
        }
        return best;
    }

    /** The lowest id among the ranges that hold the address, or -1. */
    int lowestAt(long address) {
        int best = -1;
        for (int i = lastAtOrBefore(starts, 0, starts.length, address); i >= 0 && reach[i] > address; i--) {
            if (ends[i] > address && (best < 0 || ids[i] < best)) {
                best = ids[i];
            }
        }
        return best;
    }

    /** The ids of all ranges that hold the address, ascending. */
    int[] allAt(long address) {
        IntStream.Builder found = IntStream.builder();
        for (int i = lastAtOrBefore(starts, 0, starts.length, address); i >= 0 && reach[i] > address; i--) {
            if (ends[i] > address) {
                found.add(ids[i]);
            }
        }
        return found.build().sorted().toArray();
    }

    /** The last index in {@code [from, to)} whose value is at most {@code key}, or {@code from - 1}. */
    static int lastAtOrBefore(long[] ascending, int from, int to, long key) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] <= key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    static final class Builder {
        /** Many entries can share one long range list, so the size of the input is no bound. */
        private static final int MAX_RANGES = 1 << 22;

        private long[] starts = new long[8];
        private long[] ends = new long[8];
        private int[] ids = new int[8];
        private int count;

        void add(long start, long end, int id) {
            if (end <= start) {
                return;
            }
            if (count == starts.length) {
                grow();
            }
            starts[count] = start;
            ends[count] = end;
            ids[count++] = id;
        }

        AddressIndex build() {
            long[] unsigned = new long[count];
            for (int i = 0; i < count; i++) {
                unsigned[i] = starts[i] + Long.MIN_VALUE;
            }
            return new AddressIndex(this, AddressOrder.sortedRows(unsigned, count));
        }

        private void grow() {
            if (count >= MAX_RANGES) {
                throw new MalformedException("there are more than " + MAX_RANGES + " address ranges in one table");
            }
            starts = Arrays.copyOf(starts, count * 2);
            ends = Arrays.copyOf(ends, count * 2);
            ids = Arrays.copyOf(ids, count * 2);
        }
    }
}
