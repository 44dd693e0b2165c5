package offbox.symbols.listing;

import java.util.Arrays;
import offbox.dwarf.info.SourceFrame;
import offbox.elf.AddressOrder;
import offbox.elf.Symbol;

/**
 * The functions that a JIT compiler wrote down, in the order in which it did. It reuses addresses, so ranges overlap at
 * will: they are searched as a balanced tree over their order by start, where each node knows its subtree's last end.
 */
public abstract class JitCode {
    public static final int NONE = -1;
    public static final long LATEST = Long.MAX_VALUE;
    static final int MOST_FUNCTIONS = 4_000_000;

    private long[] starts = new long[256];
    private long[] ends = new long[256];
    private long[] times = new long[256];

    /** Where the subclass finds the rest of what it knows about a row. */
    private long[] places = new long[256];

    private int count;
    private int[] sorted = {};
    private long[] lastEnds = {};

    abstract String name(int row);

    public SourceFrame frame(int row, long address, boolean lines) {
        return new SourceFrame(name(row), null, 0);
    }

    /** Whether {@link #rowAt} can depend on the time. */
    public abstract boolean isTimed();

    public final boolean isEmpty() {
        return count == 0;
    }

    public final Symbol symbol(int row) {
        return new Symbol(name(row), starts[row], ends[row] - starts[row]);
    }

    public final boolean overlaps(long start, long length) {
        for (int row = 0; row < count; row++) {
            if (starts[row] < start + length && ends[row] > start) {
                return true;
            }
        }
        return false;
    }

    /** The last function put at an address up to a time; if all came later, the first of them. */
    public final int rowAt(long address, long time) {
        return search(0, sorted.length, address, time, NONE);
    }

    final int size() {
        return count;
    }

    final long start(int row) {
        return starts[row];
    }

    final long place(int row) {
        return places[row];
    }

    /** Empty ranges, and those outside user space, are left out. */
    final void add(long start, long size, long time, long place) {
        if (start < 0 || size <= 0 || start + size < 0 || count == MOST_FUNCTIONS) {
            return;
        }
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
            ends = Arrays.copyOf(ends, count * 2);
            times = Arrays.copyOf(times, count * 2);
            places = Arrays.copyOf(places, count * 2);
        }
        starts[count] = start;
        ends[count] = start + size;
        times[count] = time;
        places[count++] = place;
    }

    /** Ends the adding. From then on it is safe to share between threads. */
    final void finish() {
        sorted = AddressOrder.sortedRows(starts, count);
        lastEnds = new long[count];
        noteEnds(0, count);
    }

    private long noteEnds(int from, int to) {
        if (from >= to) {
            return 0;
        }
        int middle = (from + to) >>> 1;
        lastEnds[middle] = Math.max(ends[sorted[middle]], Math.max(noteEnds(from, middle), noteEnds(middle + 1, to)));
        return lastEnds[middle];
    }

    private int search(int from, int to, long address, long time, int bestSoFar) {
        int middle = (from + to) >>> 1;
        if (from >= to || lastEnds[middle] <= address) {
            return bestSoFar;
        }
        int best = search(from, middle, address, time, bestSoFar);
        int row = sorted[middle];
        if (starts[row] > address) {
            return best;
        }
        if (address < ends[row] && (best == NONE || isBetter(row, best, time))) {
            best = row;
        }
        return search(middle + 1, to, address, time, best);
    }

    private boolean isBetter(int row, int other, long time) {
        boolean inTime = times[row] <= time;
        if (inTime != (times[other] <= time)) {
            return inTime;
        }
        return inTime == (row > other);
    }
}
