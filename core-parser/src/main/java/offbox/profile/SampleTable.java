package offbox.profile;

import java.util.Arrays;
import offbox.bytes.Bytes;

/** The samples of all events, in time order, so that a time range is a run of rows. */
public final class SampleTable {
    public static final int NO_CPU = -1;

    private static final StackQuality[] QUALITIES = StackQuality.values();
    private static final int BYTES_PER_ROW = 29;

    private final long[] times;
    private final int[] threads;
    private final short[] cpus;
    private final short[] events;
    private final long[] periods;
    private final int[] stacks;
    private final byte[] qualities;
    /** Where each row's payload ends in {@link #payloads}; empty if no row has one. */
    private final int[] payloadEnds;

    private final Bytes payloads;
    private final LabelColumns labels;

    private SampleTable(Builder rows) {
        rows.resize(rows.size);
        times = rows.times;
        threads = rows.threads;
        cpus = rows.cpus;
        events = rows.events;
        periods = rows.periods;
        stacks = rows.stacks;
        qualities = rows.qualities;
        payloadEnds = rows.payloadEnds;
        payloads = Bytes.of(rows.payloads).slice(0, rows.payloadSize);
        labels = LabelColumns.NONE;
    }

    private SampleTable(SampleTable rows, LabelColumns labels) {
        times = rows.times;
        threads = rows.threads;
        cpus = rows.cpus;
        events = rows.events;
        periods = rows.periods;
        stacks = rows.stacks;
        qualities = rows.qualities;
        payloadEnds = rows.payloadEnds;
        payloads = rows.payloads;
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
        return periods[row];
    }

    /** An id of {@link Profile#stacks()}. Every sample has a frame, unless the profile was loaded without stacks. */
    public int stack(int row) {
        return stacks[row];
    }

    public StackQuality quality(int row) {
        return QUALITIES[qualities[row]];
    }

    /** The fields that {@link Event#format()} describes, or nothing. The caller sets the recording's byte order. */
    public Bytes payload(int row) {
        return payloads.slice(payloadStart(row), payloadLength(row));
    }

    /** The payloads of all rows, for loops that must not allocate. */
    public Bytes payloads() {
        return payloads;
    }

    public int payloadStart(int row) {
        return row == 0 || payloadEnds.length == 0 ? 0 : payloadEnds[row - 1];
    }

    public int payloadLength(int row) {
        return payloadEnds.length == 0 ? 0 : payloadEnds[row] - payloadStart(row);
    }

    public int firstRowAtOrAfter(long time) {
        return TimeOrder.firstAtOrAfter(times, time);
    }

    public LabelColumns labels() {
        return labels;
    }

    /** The same rows with one more label. */
    public SampleTable with(LabelColumn label) {
        return new SampleTable(this, labels.with(label));
    }

    long bytes() {
        return (long) BYTES_PER_ROW * size() + payloads.size() + labels.bytes();
    }

    /** Takes rows in time order. It hands its columns to the table, so it builds only once. */
    public static final class Builder {
        private long[] times = {};
        private int[] threads = {};
        private short[] cpus = {};
        private short[] events = {};
        private long[] periods = {};
        private int[] stacks = {};
        private byte[] qualities = {};
        private int[] payloadEnds = {};
        private byte[] payloads = {};
        private int payloadSize;
        private int size;

        public Builder(int expectedRows) {
            resize(expectedRows);
        }

        public Builder add(long time, int thread, int cpu, int event, long period, int stack, StackQuality quality) {
            if (size > 0 && time < times[size - 1]) {
                throw new IllegalArgumentException("samples must be added in time order");
            }
            if (size == times.length) {
                resize(size + size / 2 + 16);
            }
            times[size] = time;
            threads[size] = thread;
            cpus[size] = (short) cpu;
            events[size] = (short) event;
            periods[size] = period;
            stacks[size] = stack;
            qualities[size] = (byte) quality.ordinal();
            if (payloadEnds.length > 0) {
                payloadEnds[size] = payloadSize;
            }
            size++;
            return this;
        }

        /** Gives the row that was added last its payload. */
        public Builder payload(byte[] source, int offset, int length) {
            if (payloadEnds.length == 0) {
                payloadEnds = new int[times.length];
            }
            if (length > payloads.length - payloadSize) {
                payloads = Arrays.copyOf(payloads, Math.addExact(payloadSize, payloadSize / 2 + length));
            }
            System.arraycopy(source, offset, payloads, payloadSize, length);
            payloadSize += length;
            payloadEnds[size - 1] = payloadSize;
            return this;
        }

        /** How many rows it has; the last one added is the one before. */
        public int size() {
            return size;
        }

        public SampleTable build() {
            return new SampleTable(this);
        }

        private void resize(int rows) {
            if (rows == times.length) {
                return;
            }
            times = Arrays.copyOf(times, rows);
            threads = Arrays.copyOf(threads, rows);
            cpus = Arrays.copyOf(cpus, rows);
            events = Arrays.copyOf(events, rows);
            periods = Arrays.copyOf(periods, rows);
            stacks = Arrays.copyOf(stacks, rows);
            qualities = Arrays.copyOf(qualities, rows);
            if (payloadEnds.length > 0) {
                payloadEnds = Arrays.copyOf(payloadEnds, rows);
            }
        }
    }
}
