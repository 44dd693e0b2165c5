package offbox.profile;

import java.util.Arrays;

/** The times that threads spent off the CPU, in order of start. The waits of one thread never overlap. */
public final class WaitTable {
    public static final int NO_WAKER = -1;
    public static final long NO_DELAY = -1;
    public static final WaitTable EMPTY = new Builder(0).build();

    private static final Kind[] KINDS = Kind.values();
    private static final Extent[] EXTENTS = Extent.values();

    /** Why a thread left the CPU. */
    public enum Kind {
        SLEEPING("sleeping"),
        /** In uninterruptible sleep, which nearly always means disk or page-in. */
        BLOCKED("blocked on I/O"),
        /** Still runnable. */
        PREEMPTED("preempted"),
        /** The recording does not say. */
        UNKNOWN("waiting");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        /** The leaf of such a wait's stack: "[sleeping]". */
        public Function marker() {
            return Function.marker(Function.Kind.WAIT, "[" + label + "]");
        }
    }

    /** How much of a wait was recorded. */
    public enum Extent {
        WHOLE,
        /** It began before the recording did, and is clipped there. */
        OPEN_AT_START,
        /** It went on when the recording ended, and is clipped there. */
        OPEN_AT_END,
        /**
         * The sum of many waits with one stack, from perf record --off-cpu. It has no place in time: its start is the
         * profile's end, and a timeline leaves it out.
         */
        TOTAL
    }

    private final long[] starts;
    private final long[] durations;
    private final int[] threads;
    private final short[] cpus;
    private final byte[] kinds;
    private final byte[] extents;
    private final int[] stacks;
    private final int[] wakers;
    private final long[] runQueueTimes;
    private final short[] nextCpus;

    private WaitTable(Builder rows) {
        rows.resize(rows.size);
        starts = rows.starts;
        durations = rows.durations;
        threads = rows.threads;
        cpus = rows.cpus;
        kinds = rows.kinds;
        extents = rows.extents;
        stacks = rows.stacks;
        wakers = rows.wakers;
        runQueueTimes = rows.runQueueTimes;
        nextCpus = rows.nextCpus;
    }

    public int size() {
        return starts.length;
    }

    /** In nanoseconds, on the recording's clock. */
    public long start(int row) {
        return starts[row];
    }

    /** Until the thread ran again, so with its {@link #runQueueTime}. */
    public long duration(int row) {
        return durations[row];
    }

    /** An index into {@link Profile#threads()}. */
    public int thread(int row) {
        return threads[row];
    }

    /** The CPU that the thread left, or {@link SampleTable#NO_CPU}. */
    public int cpu(int row) {
        return cpus[row];
    }

    public Kind kind(int row) {
        return KINDS[kinds[row]];
    }

    public Extent extent(int row) {
        return EXTENTS[extents[row]];
    }

    /**
     * Where the thread left the CPU, with a {@link Function.Kind#WAIT} leaf, as an id of {@link Profile#stacks()}.
     * {@link StackTable#NONE} if the profile was loaded without stacks.
     */
    public int stack(int row) {
        return stacks[row];
    }

    /** The thread that ran when this one was woken, as an index into {@link Profile#threads()}, or {@link #NO_WAKER}. */
    public int waker(int row) {
        return wakers[row];
    }

    /** The last part of the wait, in which the thread could run but had no CPU; {@link #NO_DELAY} if not recorded. */
    public long runQueueTime(int row) {
        return runQueueTimes[row];
    }

    /** The CPU on which the thread went on, or {@link SampleTable#NO_CPU}. */
    public int nextCpu(int row) {
        return nextCpus[row];
    }

    public boolean migrated(int row) {
        return cpus[row] != SampleTable.NO_CPU && nextCpus[row] != SampleTable.NO_CPU && cpus[row] != nextCpus[row];
    }

    public int firstRowAtOrAfter(long time) {
        return TimeOrder.firstAtOrAfter(starts, time);
    }

    /** Takes rows in order of start. It hands its columns to the table, so it builds only once. */
    public static final class Builder {
        private long[] starts = {};
        private long[] durations = {};
        private int[] threads = {};
        private short[] cpus = {};
        private byte[] kinds = {};
        private byte[] extents = {};
        private int[] stacks = {};
        private int[] wakers = {};
        private long[] runQueueTimes = {};
        private short[] nextCpus = {};
        private int size;

        public Builder(int expectedRows) {
            resize(expectedRows);
        }

        public Builder add(long start, long duration, int thread, int cpu, Kind kind, Extent extent, int stack) {
            if (size > 0 && start < starts[size - 1]) {
                throw new IllegalArgumentException("waits must be added in order of start");
            }
            if (size == starts.length) {
                resize(size + size / 2 + 16);
            }
            starts[size] = start;
            durations[size] = duration;
            threads[size] = thread;
            cpus[size] = (short) cpu;
            kinds[size] = (byte) kind.ordinal();
            extents[size] = (byte) extent.ordinal();
            stacks[size] = stack;
            size++;
            return resumed(NO_WAKER, NO_DELAY, SampleTable.NO_CPU);
        }

        /** Says how the wait that was added last ended. */
        public Builder resumed(int waker, long runQueueTime, int nextCpu) {
            wakers[size - 1] = waker;
            runQueueTimes[size - 1] = runQueueTime;
            nextCpus[size - 1] = (short) nextCpu;
            return this;
        }

        public WaitTable build() {
            return new WaitTable(this);
        }

        private void resize(int rows) {
            if (rows == starts.length) {
                return;
            }
            starts = Arrays.copyOf(starts, rows);
            durations = Arrays.copyOf(durations, rows);
            threads = Arrays.copyOf(threads, rows);
            cpus = Arrays.copyOf(cpus, rows);
            kinds = Arrays.copyOf(kinds, rows);
            extents = Arrays.copyOf(extents, rows);
            stacks = Arrays.copyOf(stacks, rows);
            wakers = Arrays.copyOf(wakers, rows);
            runQueueTimes = Arrays.copyOf(runQueueTimes, rows);
            nextCpus = Arrays.copyOf(nextCpus, rows);
        }
    }
}
