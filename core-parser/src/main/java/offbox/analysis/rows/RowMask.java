package offbox.analysis.rows;

import java.util.Arrays;
import java.util.function.IntPredicate;
import offbox.tasks.Cancellation;

/**
 * Some rows of a table, as a bit for each. A filter takes one plain pass over the one column that it needs, and writes a
 * thirtieth of what a list of rows would take.
 */
final class RowMask {
    static final RowMask NONE = new RowMask(0, 0);
    private static final int WORD_BITS = 6;

    private final int from;
    private final int to;
    private final int firstWord;
    private final long[] words;

    /** Tests up to 64 rows at once, so that the loop over them can be compiled for the one test. */
    interface Test {
        /** A one for each row that passes, at the place that shifting by the row gives. */
        long passing(int from, int to);
    }

    /** All rows from one up to but not including another. */
    RowMask(int from, int to) {
        this.from = from;
        this.to = Math.max(from, to);
        firstWord = from >>> WORD_BITS;
        words = new long[from < to ? ((to - 1) >>> WORD_BITS) - firstWord + 1 : 0];
        Arrays.fill(words, -1);
        if (from < to) {
            words[0] &= -1L << from;
            words[words.length - 1] &= -1L >>> -to;
        }
    }

    void keep(Test test) {
        keepBefore(to, test);
    }

    /** Rows from {@code end} on are not tested, and stay. */
    void keepBefore(int end, Test test) {
        int last = Math.min(end, to);
        for (int word = 0, start = from; start < last; word++) {
            Cancellation.checkAt(word << WORD_BITS);
            int stop = (int) Math.min(last, (long) (firstWord + word + 1) << WORD_BITS);
            if (words[word] != 0) {
                words[word] &= test.passing(start, stop) | ~(-1L >>> -stop);
            }
            start = stop;
        }
    }

    /** For tests that are rare, or slow anyway. */
    void keepEach(IntPredicate test) {
        int tested = 0;
        for (int row = next(from); row >= 0; row = next(row + 1)) {
            Cancellation.checkAt(tested++);
            words[(row >>> WORD_BITS) - firstWord] ^= test.test(row) ? 0 : 1L << row;
        }
    }

    /** The same rows, for asking in any order about those below {@code limit}. */
    IdSet asSet(int limit) {
        long[] all = new long[limit / Long.SIZE + 1];
        System.arraycopy(words, 0, all, words.length == 0 ? 0 : firstWord, words.length);
        return new IdSet(all, -1);
    }

    private long word(int index) {
        return index >= firstWord && index - firstWord < words.length ? words[index - firstWord] : 0;
    }

    /** The first row that is at least this one, or -1. */
    int next(int row) {
        int start = Math.max(row, from);
        long bits = word(start >>> WORD_BITS) & -1L << start;
        int word = (start >>> WORD_BITS) - firstWord;
        while (bits == 0 && ++word < words.length) {
            bits = words[word];
        }
        return bits == 0 ? -1 : ((firstWord + word) << WORD_BITS) + Long.numberOfTrailingZeros(bits);
    }

    int count() {
        int count = 0;
        for (long word : words) {
            count += Long.bitCount(word);
        }
        return count;
    }

    long bytes() {
        return 8L * words.length;
    }

    RowMask copy() {
        return without(NONE);
    }

    RowMask without(RowMask other) {
        RowMask rest = new RowMask(from, to);
        for (int word = 0; word < words.length; word++) {
            rest.words[word] = words[word] & ~other.word(firstWord + word);
        }
        return rest;
    }

    /** Ascending. */
    int[] rows() {
        int[] rows = new int[count()];
        if (rows.length > 0) {
            copyRows(from, to, rows);
        }
        return rows;
    }

    /** Puts the rows from {@code start} up to but not including {@code end} into an array, and returns how many they are. */
    int copyRows(int start, int end, int[] into) {
        int size = 0;
        int last = (end - 1) >>> WORD_BITS;
        long wanted = -1L << start;
        for (int index = start >>> WORD_BITS; index <= last; index++, wanted = -1) {
            long bits = word(index) & wanted & (index == last ? -1L >>> -end : -1);
            size = addRows(bits, index << WORD_BITS, into, size);
        }
        return size;
    }

    private static int addRows(long bits, int firstRow, int[] rows, int taken) {
        int size = taken;
        if (bits == -1) {
            for (int row = firstRow; row < firstRow + Long.SIZE; row++) {
                rows[size++] = row;
            }
            return size;
        }
        for (long left = bits; left != 0; left &= left - 1) {
            rows[size++] = firstRow + Long.numberOfTrailingZeros(left);
        }
        return size;
    }
}
