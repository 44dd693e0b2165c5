package offbox.profile;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One label of all rows of a table. Texts, threads, CPUs and stacks are small codes; the other types are numbers. */
public final class LabelColumn {
    /** The code of a row without the label. */
    public static final int NONE = -1;

    private final LabelKey key;

    /** For {@link LabelKey.Type#WORDS}, where each row's words end. Like the other arrays, it may end early. */
    private final int[] codes;

    private final long[] numbers;
    private final BitSet numbered;
    private final List<String> texts;

    private LabelColumn(Builder rows) {
        key = rows.key;
        codes = rows.codes.toIntArray();
        numbers = rows.numbers.toLongArray();
        numbered = rows.numbered;
        texts = List.copyOf(rows.texts);
    }

    public LabelKey key() {
        return key;
    }

    public boolean has(int row) {
        return switch (key.type()) {
            case TEXT, THREAD, CPU, STACK -> code(row) != NONE;
            case NUMBER, ADDRESS, DURATION -> numbered.get(row);
            case WORDS -> wordCount(row) > 0;
        };
    }

    /** An index into {@link #texts()}, a thread, a CPU, a stack, or {@link #NONE}. */
    public int code(int row) {
        return row < codes.length ? codes[row] : NONE;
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
        return row < numbers.length ? numbers[row] : 0;
    }

    public int wordCount(int row) {
        return row < codes.length ? codes[row] - firstWord(row) : 0;
    }

    public long word(int row, int index) {
        return numbers[firstWord(row) + index];
    }

    private int firstWord(int row) {
        return row == 0 ? 0 : codes[row - 1];
    }

    boolean isEmpty() {
        return codes.length == 0 && numbers.length == 0;
    }

    long bytes() {
        return 4L * codes.length + 8L * numbers.length;
    }

    /** The column whose n-th row is this one's row {@code order[n]}. */
    LabelColumn reordered(int[] order) {
        Builder moved = new Builder(key);
        for (int row = 0; row < order.length; row++) {
            moved.copy(row, this, order[row]);
        }
        return moved.build();
    }

    /** Takes rows in any order, except for words. */
    public static final class Builder {
        private final LabelKey key;
        private final IntArrayList codes = new IntArrayList();
        private final LongArrayList numbers = new LongArrayList();
        private final BitSet numbered = new BitSet();
        private final List<String> texts = new ArrayList<>();
        private final Object2IntOpenHashMap<String> codeOfText = new Object2IntOpenHashMap<>();

        public Builder(LabelKey key) {
            this.key = key;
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
                while (codes.size() <= row) {
                    codes.add(NONE);
                }
                codes.set(row, code);
            }
            return this;
        }

        public Builder number(int row, long number) {
            while (numbers.size() <= row) {
                numbers.add(0);
            }
            numbers.set(row, number);
            numbered.set(row);
            return this;
        }

        /** Gives a row its next word. No later row may have any yet. */
        public Builder word(int row, long word) {
            while (codes.size() <= row) {
                codes.add(numbers.size());
            }
            numbers.add(word);
            codes.set(row, numbers.size());
            return this;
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
                    for (int index = 0; index < source.wordCount(sourceRow); index++) {
                        word(row, source.word(sourceRow, index));
                    }
                }
            }
        }

        public LabelColumn build() {
            return new LabelColumn(this);
        }
    }
}
