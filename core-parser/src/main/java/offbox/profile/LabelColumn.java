package offbox.profile;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One label of all rows of a table. Texts, threads, CPUs and stacks are small codes; the other types are numbers. */
public final class LabelColumn {
    /** The code of a row without the label. */
    public static final int NONE = -1;

    private static final int[] NO_VALUES = {};
    private static final long[] NO_WORDS = {0};
    private static final BitSet NO_NUMBERS = new BitSet();

    private final LabelKey key;

    /**
     * Each row's code plus one; for numbers, their lower halves; for {@link LabelKey.Type#WORDS}, the place of a run in
     * {@link #words}. It may end before the table does, or after.
     */
    private final int[] values;

    /** What the upper halves of numbers differ by from the sign of the lower. It ends with the last that does. */
    private final int[] uppers;

    /** Runs of a count and so many words, which rows share. The first is empty. */
    private final long[] words;

    private final BitSet numbered;
    private final List<String> texts;

    private LabelColumn(Builder rows) {
        key = rows.key;
        values = trimmed(rows.values, rows.size);
        uppers = rows.uppers.length == 0 ? rows.uppers : trimmed(rows.uppers, rows.size);
        words = rows.words.toLongArray();
        numbered = rows.numbered;
        texts = List.copyOf(rows.texts);
    }

    /** In which no row has the label. */
    LabelColumn(LabelKey key) {
        this.key = key;
        values = NO_VALUES;
        uppers = NO_VALUES;
        words = NO_WORDS;
        numbered = NO_NUMBERS;
        texts = List.of();
    }

    private static int[] trimmed(int[] array, int size) {
        return array.length - size > size / 8 ? Arrays.copyOf(array, size) : array;
    }

    public LabelKey key() {
        return key;
    }

    public boolean has(int row) {
        return switch (key.type()) {
            case TEXT, THREAD, CPU, STACK, WORDS -> value(row) != 0;
            case NUMBER, ADDRESS, DURATION -> numbered.get(row);
        };
    }

    /** An index into {@link #texts()}, a thread, a CPU, a stack, or {@link #NONE}. */
    public int code(int row) {
        return value(row) - 1;
    }

    public @Nullable String text(int row) {
        return code(row) == NONE ? null : texts.get(code(row));
    }

    /** The distinct texts, in order of first use. */
    public List<String> texts() {
        return texts;
    }

    /** 0 for a row without the label. */
    public long number(int row) {
        return row < uppers.length ? value(row) ^ (long) uppers[row] << Integer.SIZE : value(row);
    }

    public int wordCount(int row) {
        return (int) words[value(row)];
    }

    public long word(int row, int index) {
        return words[value(row) + 1 + index];
    }

    private int value(int row) {
        return row < values.length ? values[row] : 0;
    }

    boolean isEmpty() {
        return values.length == 0;
    }

    long bytes() {
        return 4L * (values.length + uppers.length) + 8L * words.length;
    }

    /** The column whose n-th row is this one's row {@code order[n]}. */
    LabelColumn reordered(int[] order) {
        Builder moved = new Builder(key, order.length);
        for (int row = 0; row < order.length; row++) {
            moved.copy(row, this, order[row]);
        }
        return moved.build();
    }

    /** Takes rows in any order. It hands its arrays to the column, so it builds only once. */
    public static final class Builder {
        private static final int RECENT_BITS = 8;

        private final LabelKey key;
        private final int expectedRows;
        private int[] values = {};
        private int[] uppers = {};
        private int size;
        private final BitSet numbered = new BitSet();
        private final List<String> texts = new ArrayList<>();
        private final Object2IntOpenHashMap<String> codeOfText = new Object2IntOpenHashMap<>();
        private final LongArrayList words = LongArrayList.of(0);

        /** By hash, the runs that were added lately. */
        private int[] recentRuns = {};

        public Builder(LabelKey key) {
            this(key, 0);
        }

        /** Takes room for so many rows once the first has the label. */
        public Builder(LabelKey key, int expectedRows) {
            this.key = key;
            this.expectedRows = expectedRows;
        }

        public LabelKey key() {
            return key;
        }

        public Builder text(int row, @Nullable String text) {
            if (text == null) {
                return this;
            }
            int code = codeOfText.getOrDefault(text, NONE);
            if (code == NONE) {
                code = texts.size();
                codeOfText.put(text, code);
                texts.add(text);
            }
            return code(row, code);
        }

        /** A thread, a CPU or a stack; {@link #NONE} is left out. */
        public Builder code(int row, int code) {
            if (code != NONE) {
                set(row, code + 1);
            }
            return this;
        }

        public Builder number(int row, long number) {
            set(row, (int) number);
            int upper = (int) ((number ^ (int) number) >>> Integer.SIZE);
            if (upper != 0 && row >= uppers.length) {
                uppers = Arrays.copyOf(uppers, values.length);
            }
            if (row < uppers.length) {
                uppers[row] = upper;
            }
            numbered.set(row);
            return this;
        }

        /** Gives a row all its words. */
        public Builder words(int row, long... run) {
            return words(row, run, run.length);
        }

        /** Gives a row the first words of an array. A loop makes one call again and again, so equal runs are shared. */
        public Builder words(int row, long[] run, int count) {
            if (count == 0) {
                return this;
            }
            recentRuns = recentRuns.length == 0 ? new int[1 << RECENT_BITS] : recentRuns;
            long hash = (long) count << Integer.SIZE;
            for (int at = 0; at < count; at++) {
                hash = (hash + run[at]) * 0x9e3779b97f4a7c15L;
            }
            int slot = (int) (hash >>> (Long.SIZE - RECENT_BITS));
            if (!isRun(recentRuns[slot], run, count)) {
                recentRuns[slot] = words.size();
                words.add(count);
                words.addElements(words.size(), run, 0, count);
            }
            set(row, recentRuns[slot]);
            return this;
        }

        /** Gives a row the text, code or words that another has. */
        public void repeat(int row, int otherRow) {
            if (otherRow < values.length && values[otherRow] != 0) {
                set(row, values[otherRow]);
            }
        }

        /** Whether the run at a place has these words. */
        private boolean isRun(int place, long[] run, int count) {
            long[] all = words.elements();
            boolean same = all[place] == count;
            for (int at = 0; same && at < count; at++) {
                same = all[place + 1 + at] == run[at];
            }
            return same;
        }

        private void set(int row, int value) {
            if (row >= values.length) {
                values = Arrays.copyOf(values, row < expectedRows ? expectedRows : row + row / 2 + 16);
            }
            values[row] = value;
            size = Math.max(size, row + 1);
        }

        /** Gives a row what a row of another column has. */
        public void copy(int row, LabelColumn source, int sourceRow) {
            if (!source.has(sourceRow)) {
                return;
            }
            switch (key.type()) {
                case TEXT -> text(row, source.text(sourceRow));
                case THREAD, CPU, STACK -> code(row, source.code(sourceRow));
                case NUMBER, ADDRESS, DURATION -> number(row, source.number(sourceRow));
                case WORDS -> {
                    int first = source.value(sourceRow) + 1;
                    words(row, Arrays.copyOfRange(source.words, first, first + source.wordCount(sourceRow)));
                }
            }
        }

        public LabelColumn build() {
            return new LabelColumn(this);
        }
    }
}
