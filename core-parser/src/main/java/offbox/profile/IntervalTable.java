package offbox.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The intervals of one kind in order of start, so that a time range is a run of rows. */
public final class IntervalTable implements Stretches {
    public static final long NO_DURATION = -1;

    private static final Extent[] EXTENTS = Extent.values();
    private static final int BYTES_PER_ROW = 27;

    private final IntervalKind kind;
    /** The columns may be a little longer. */
    private final int size;

    private final long[] starts;
    private final long[] lengths;
    private final byte[] extents;
    private final int[] threads;
    private final short[] cpus;
    private final int[] stacks;
    private final LabelColumns labels;
    private final LabelColumn names;
    private final LabelColumn errors;
    private final long longest;

    private IntervalTable(
            IntervalKind kind,
            int size,
            long[] starts,
            long[] lengths,
            long longest,
            byte[] extents,
            int[] threads,
            short[] cpus,
            int[] stacks,
            LabelColumns labels) {
        this.kind = kind;
        this.size = size;
        this.starts = starts;
        this.lengths = lengths;
        this.longest = longest;
        this.extents = extents;
        this.threads = threads;
        this.cpus = cpus;
        this.stacks = stacks;
        this.labels = labels;
        names = labels.column(kind.nameKey());
        errors = labels.column(LabelKeys.ERRNO);
    }

    public static IntervalTable empty(IntervalKind kind) {
        return new Builder(kind, 0).build();
    }

    public IntervalKind kind() {
        return kind;
    }

    @Override
    public int size() {
        return size;
    }

    /** In nanoseconds, on the recording's clock. */
    @Override
    public long start(int row) {
        return starts[row];
    }

    /** How long it is known to have lasted: its duration, the lower bound of an unfinished one, or else 0. */
    @Override
    public long length(int row) {
        return lengths[row];
    }

    @Override
    public long longest() {
        return longest;
    }

    public long end(int row) {
        return starts[row] + lengths[row];
    }

    /** {@link #NO_DURATION} unless its extent {@link Extent#counts}. */
    public long duration(int row) {
        return extent(row).counts() ? lengths[row] : NO_DURATION;
    }

    public Extent extent(int row) {
        return EXTENTS[extents[row]];
    }

    /** An index into {@link Profile#threads()}. */
    public int thread(int row) {
        return threads[row];
    }

    /** Where it began, or {@link SampleTable#NO_CPU}. */
    public int cpu(int row) {
        return cpus[row];
    }

    /**
     * Where it began, as an id of {@link Profile#stacks()}. The leaf of a system call or a wait is a marker that names
     * it. {@link StackTable#NONE} if the profile was loaded without stacks.
     */
    public int stack(int row) {
        return stacks[row];
    }

    public LabelColumns labels() {
        return labels;
    }

    public LabelColumn label(LabelKey key) {
        return labels.column(key);
    }

    /** An index into {@link #names()}. */
    public int nameId(int row) {
        return names.code(row);
    }

    public String name(int row) {
        return names.texts().get(names.code(row));
    }

    public List<String> names() {
        return names.texts();
    }

    public boolean failed(int row) {
        return errors.code(row) != LabelColumn.NONE;
    }

    public int firstRowAtOrAfter(long time) {
        return Math.min(size, TimeOrder.firstAtOrAfter(starts, time));
    }

    /** The same rows with one more label. */
    public IntervalTable with(LabelColumn label) {
        return new IntervalTable(
                kind, size, starts, lengths, longest, extents, threads, cpus, stacks, labels.with(label));
    }

    long bytes() {
        return (long) BYTES_PER_ROW * size() + labels.bytes();
    }

    /** Takes rows in any order. It hands its columns to the table, so it builds only once. */
    public static final class Builder {
        private final IntervalKind kind;
        private final List<LabelColumn.Builder> labels = new ArrayList<>();
        private final LabelColumn.Builder names;
        private long[] starts = {};
        private long[] lengths = {};
        private byte[] extents = {};
        private int[] threads = {};
        private short[] cpus = {};
        private int[] stacks = {};
        private int size;
        private boolean inOrder = true;

        public Builder(IntervalKind kind, int expectedRows) {
            this.kind = kind;
            resize(expectedRows);
            names = label(kind.nameKey());
        }

        /** Adds an interval that is {@link Extent#ENTRY_ONLY} until {@link #end} says otherwise, and returns its row. */
        public int add(long start, int thread, int cpu, String name, int stack) {
            if (size == starts.length) {
                resize(size + size / 2 + 16);
            }
            inOrder &= size == 0 || start >= starts[size - 1];
            starts[size] = start;
            extents[size] = (byte) Extent.ENTRY_ONLY.ordinal();
            threads[size] = thread;
            cpus[size] = (short) cpu;
            stacks[size] = stack;
            names.text(size, name);
            return size++;
        }

        /** Returns the row. */
        public int end(int row, Extent extent, long length) {
            extents[row] = (byte) extent.ordinal();
            lengths[row] = length;
            return row;
        }

        /** Takes the rows that {@link #add} returned. */
        public LabelColumn.Builder label(LabelKey key) {
            for (int index = 0; index < labels.size(); index++) {
                if (labels.get(index).key().equals(key)) {
                    return labels.get(index);
                }
            }
            labels.add(new LabelColumn.Builder(key, starts.length));
            return labels.get(labels.size() - 1);
        }

        public IntervalTable build() {
            if (starts.length - size > size / 64) {
                resize(size);
            }
            Arrays.fill(starts, size, starts.length, Long.MAX_VALUE);
            int[] order = inOrder ? null : TimeOrder.of(starts, size);
            LabelColumns columns = LabelColumns.NONE;
            while (!labels.isEmpty()) {
                LabelColumn column = labels.remove(0).build();
                columns = columns.with(order == null ? column : column.reordered(order));
            }
            IntervalTable table =
                    new IntervalTable(kind, size, starts, lengths, longest(), extents, threads, cpus, stacks, columns);
            return order == null ? table : reordered(table, order);
        }

        /** Without a stream, whose classes every command would load for its empty tables. */
        private long longest() {
            long longest = 0;
            for (int row = 0; row < size; row++) {
                longest = Math.max(longest, lengths[row]);
            }
            return longest;
        }

        private static IntervalTable reordered(IntervalTable rows, int[] order) {
            int size = order.length;
            IntervalTable sorted = new IntervalTable(
                    rows.kind,
                    size,
                    new long[size],
                    new long[size],
                    rows.longest,
                    new byte[size],
                    new int[size],
                    new short[size],
                    new int[size],
                    rows.labels);
            for (int row = 0; row < size; row++) {
                sorted.starts[row] = rows.starts[order[row]];
                sorted.lengths[row] = rows.lengths[order[row]];
                sorted.extents[row] = rows.extents[order[row]];
                sorted.threads[row] = rows.threads[order[row]];
                sorted.cpus[row] = rows.cpus[order[row]];
                sorted.stacks[row] = rows.stacks[order[row]];
            }
            return sorted;
        }

        private void resize(int rows) {
            if (rows == starts.length) {
                return;
            }
            starts = Arrays.copyOf(starts, rows);
            lengths = Arrays.copyOf(lengths, rows);
            extents = Arrays.copyOf(extents, rows);
            threads = Arrays.copyOf(threads, rows);
            cpus = Arrays.copyOf(cpus, rows);
            stacks = Arrays.copyOf(stacks, rows);
        }
    }
}
