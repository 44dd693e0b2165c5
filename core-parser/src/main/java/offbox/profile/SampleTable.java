package offbox.profile;

import java.io.Writer;
import java.util.Arrays;
import offbox.bytes.Bytes;

/** The samples of all events, in time order, so that a time range is a run of rows. */
public final class SampleTable {
    public static final int NO_CPU = -1;

    private static final StackQuality[] QUALITIES = StackQuality.values();
    private static final int BYTES_PER_ROW = 21;

    private final Columns columns;
    private final long[] times;
    private final int[] threads;
    private final short[] cpus;
    private final short[] events;
    private final long[] periods;
    private final long[] usualPeriods;
    private final int[] stacks;
    private final byte[] qualities;
    private final int[] payloadPlaces;
    private final byte[][] payloadBlocks;
    private final LabelColumns labels;

    /** What a table is made of, for a reader that has whole columns. The table keeps the arrays. */
    public static final class Columns {
        public long[] times = {};
        public int[] threads = {};
        public short[] cpus = {};
        public short[] events = {};

        /** Empty if every sample has the one of {@link #usualPeriods} that belongs to its event. */
        public long[] periods = {};

        public long[] usualPeriods = {};
        public int[] stacks = {};

        /** The ordinals of {@link StackQuality}. */
        public byte[] qualities = {};

        /** Places in {@link #payloads}; empty if no row has any. */
        public int[] payloadPlaces = {};

        public PayloadPool payloads = new PayloadPool();
    }

    public SampleTable(Columns columns) {
        this(columns, LabelColumns.NONE);
    }

    private SampleTable(Columns columns, LabelColumns labels) {
        this.columns = columns;
        times = columns.times;
        threads = columns.threads;
        cpus = columns.cpus;
        events = columns.events;
        periods = columns.periods;
        usualPeriods = columns.usualPeriods;
        stacks = columns.stacks;
        qualities = columns.qualities;
        payloadPlaces = columns.payloadPlaces;
        payloadBlocks = columns.payloads.blocks();
        this.labels = labels;
    }

    public int size() {
        return times.length;
    }

    /** In nanoseconds, on the recording's clock. */
    public long time(int row) {
        return times[row];
    }

    /** An index into {@link Profile#threads()}. */
    public int thread(int row) {
        return threads[row];
    }

    public int cpu(int row) {
        return cpus[row];
    }

    /** An index into {@link Profile#events()}. */
    public int event(int row) {
        return events[row];
    }

    public long period(int row) {
        return periods.length == 0 ? usualPeriods[events[row]] : periods[row];
    }

    /** If so, all samples of an event have the same period. */
    public boolean hasUsualPeriods() {
        return periods.length == 0;
    }

    /** An id of {@link Profile#stacks()}. Every sample has a frame, unless the profile was loaded without stacks. */
    public int stack(int row) {
        return stacks[row];
    }

    public StackQuality quality(int row) {
        return QUALITIES[qualities[row]];
    }

    public int qualityOrdinal(int row) {
        return qualities[row];
    }

    /** The fields that {@link Event#format()} describes, or nothing. The caller sets the recording's byte order. */
    public Bytes payload(int row) {
        return Bytes.of(payloadBlock(row)).slice(payloadStart(row), payloadLength(row));
    }

    /** The array that holds a row's payload among others, for loops that must not allocate. */
    public byte[] payloadBlock(int row) {
        return payloadBlocks[PayloadPool.block(payloadPlace(row))];
    }

    public int payloadStart(int row) {
        return PayloadPool.start(payloadPlace(row));
    }

    public int payloadLength(int row) {
        return PayloadPool.length(payloadBlock(row), payloadPlace(row));
    }

    /** Rows with the same place have the same payload. */
    public int payloadPlace(int row) {
        return payloadPlaces.length == 0 ? PayloadPool.NONE : payloadPlaces[row];
    }

    public int firstRowAtOrAfter(long time) {
        return TimeOrder.firstAtOrAfter(times, time);
    }

    public LabelColumns labels() {
        return labels;
    }

    /** The same rows with one more label. */
    public SampleTable with(LabelColumn label) {
        return new SampleTable(columns, labels.with(label));
    }

    long bytes() {
        long bytes = (long) BYTES_PER_ROW * size() + 8L * periods.length + 4L * payloadPlaces.length + labels.bytes();
        for (byte[] block : payloadBlocks) {
            bytes += block.length;
        }
        return bytes;
    }

    /** Takes rows in time order. It hands its columns to the table, so it builds only once. */
    public static final class Builder {
        private final Columns rows = new Columns();
        private final PayloadPool.Writer payloads = rows.payloads.new Writer();
        private int size;

        public Builder(int expectedRows) {
            resize(expectedRows);
        }

        public Builder add(long time, int thread, int cpu, int event, long period, int stack, StackQuality quality) {
            if (size > 0 && time < rows.times[size - 1]) {
                throw new IllegalArgumentException("samples must be added in time order");
            }
            if (size == rows.times.length) {
                resize(size + size / 2 + 16);
            }
            rows.times[size] = time;
            rows.threads[size] = thread;
            rows.cpus[size] = (short) cpu;
            rows.events[size] = (short) event;
            rows.periods[size] = period;
            rows.stacks[size] = stack;
            rows.qualities[size] = (byte) quality.ordinal();
            size++;
            return this;
        }

        /** Gives the row that was added last its payload. */
        public Builder payload(byte[] source, int offset, int length) {
            if (rows.payloadPlaces.length == 0) {
                rows.payloadPlaces = new int[rows.times.length];
            }
            rows.payloadPlaces[size - 1] = payloads.add(source, offset, length);
            return this;
        }

        /** How many rows it has; the last one added is the one before. */
        public int size() {
            return size;
        }

        public SampleTable build() {
            resize(size);
            return new SampleTable(rows);
        }

        private void resize(int count) {
            if (count == rows.times.length) {
                return;
            }
            rows.times = Arrays.copyOf(rows.times, count);
            rows.threads = Arrays.copyOf(rows.threads, count);
            rows.cpus = Arrays.copyOf(rows.cpus, count);
            rows.events = Arrays.copyOf(rows.events, count);
            rows.periods = Arrays.copyOf(rows.periods, count);
            rows.stacks = Arrays.copyOf(rows.stacks, count);
            rows.qualities = Arrays.copyOf(rows.qualities, count);
            if (rows.payloadPlaces.length > 0) {
                rows.payloadPlaces = Arrays.copyOf(rows.payloadPlaces, count);
            }
        }
    }
}
