package offbox.elf.golang;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import offbox.bytes.Cursor;

/** What one of a function's lists says for each of its instructions: a frame size, a file, a line or an inlined call. */
final class GoValues {
    static final int NONE = -1;
    static final GoValues EMPTY = new GoValues(new long[0], new int[0]);

    /** Each value holds up to but not including its end, a distance from the function's start. */
    private final long[] ends;

    private final int[] values;

    private GoValues(long[] ends, int[] values) {
        this.ends = ends;
        this.values = values;
    }

    /** Reads pairs of a change of the value, and the number of instructions for which it then holds. */
    static GoValues read(Cursor pairs, int instructionSize, long functionSize) {
        LongArrayList ends = new LongArrayList();
        IntArrayList values = new IntArrayList();
        int value = NONE;
        for (long end = 0; end < functionSize; ) {
            int change = (int) pairs.uleb();
            if (change == 0 && end > 0) {
                break;
            }
            value += (change >>> 1) ^ -(change & 1);
            long length = pairs.uleb() * instructionSize;
            if (length > 0) {
                end += Math.min(length, functionSize);
                ends.add(end);
                values.add(value);
            }
        }
        return new GoValues(ends.toLongArray(), values.toIntArray());
    }

    /** {@link #NONE} beyond the list. */
    int at(long distance) {
        int found = Arrays.binarySearch(ends, distance);
        int index = found >= 0 ? found + 1 : ~found;
        return index < values.length ? values[index] : NONE;
    }
}
