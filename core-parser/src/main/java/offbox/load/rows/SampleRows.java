package offbox.load.rows;

import offbox.load.waiting.CapturedArguments;
import offbox.perfdata.EventAttr;
import offbox.perfdata.EventList;
import offbox.profile.PayloadPool;
import offbox.profile.StackQuality;
import offbox.unwind.RawStack;

/**
 * A row for each sample record: at first in file order, where threads fill different rows at once, and then in time
 * order. The columns that a recording does not need are empty.
 */
public final class SampleRows implements Cloneable {
    public static final short DAMAGED = -1;

    /** The time of an off-CPU total, which belongs to no moment. */
    public static final long TIMELESS = Long.MAX_VALUE;

    private static final StackQuality[] QUALITIES = StackQuality.values();
    private static final int QUALITY_MASK = 0xf;
    private static final int END_SHIFT = 4;

    public long[] times;
    public int[] pids;
    public int[] tids;
    public short[] cpus;
    public short[] events;

    /** Nodes of the raw stack tree. */
    public int[] stacks;

    /** Only for stack copies. */
    public long[] rootAddresses;

    /** By how many bytes the last frame of a cut stack went beyond the copy, without a sign. */
    public short[] overshoots;

    /** Places in {@link #payloads}. */
    public int[] payloadPlaces;

    public MemoryAccesses accesses;
    public final PayloadPool payloads = new PayloadPool();

    /** The paths and socket addresses of system calls, as found in their stack copies. */
    public final CapturedArguments captured = new CapturedArguments();

    /** Only where the limit of some event's chains is not known. */
    private short[] chainLengths;

    private byte[] outcomes;

    /** These two spare most recordings a pass over all rows. */
    private final boolean[] endsMet = new boolean[RawStack.End.values().length];

    private int longestChain;

    /** By recorded event. */
    private final long[] usualPeriods;

    /** What each period is more than the usual one. It is made for the first that differs. */
    private volatile long[] extraPeriods = {};

    public SampleRows(int count, EventList eventList) {
        boolean copies = false;
        boolean chains = false;
        boolean withPayloads = false;
        usualPeriods = new long[eventList.size()];
        for (int event = 0; event < eventList.size(); event++) {
            EventAttr attr = eventList.attr(event);
            copies |= attr.hasStackCopy();
            chains |= attr.hasChain() && !attr.statesMaxChain();
            withPayloads |= attr.isTracepoint()
                    || attr.hasCounterValues()
                    || hasFaultAddress(attr)
                    || eventList.isOffCpu(event);
            usualPeriods[event] = attr.usualPeriod();
        }
        times = new long[count];
        pids = new int[count];
        tids = new int[count];
        cpus = new short[count];
        events = new short[count];
        stacks = new int[count];
        accesses = new MemoryAccesses(count, eventList);
        outcomes = new byte[count];
        rootAddresses = new long[copies ? count : 0];
        overshoots = new short[copies ? count : 0];
        chainLengths = new short[chains ? count : 0];
        payloadPlaces = new int[withPayloads ? count : 0];
    }

    public static boolean hasFaultAddress(EventAttr attr) {
        return attr.isPageFault() && attr.hasAddress();
    }

    /** Rows that share these columns until they are reordered. */
    public SampleRows twin() {
        try {
            return (SampleRows) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** One column at a time, so that few are there twice. */
    public void reorder(Reordering order) {
        times = order.of(times);
        extraPeriods = order.of(extraPeriods);
        rootAddresses = order.of(rootAddresses);
        accesses = new MemoryAccesses(accesses, order);
        pids = order.of(pids);
        tids = order.of(tids);
        stacks = order.of(stacks);
        payloadPlaces = order.of(payloadPlaces);
        cpus = order.of(cpus);
        events = order.of(events);
        overshoots = order.of(overshoots);
        chainLengths = order.of(chainLengths);
        outcomes = order.of(outcomes);
    }

    /** Lets go of the columns, which have served. */
    public void forgetAll() {
        reorder(new Reordering(new int[0], false));
    }

    public int size() {
        return times.length;
    }

    /** After the row's event. */
    public void setPeriod(int row, long period) {
        if (period != usualPeriods[events[row]]) {
            (extraPeriods.length == 0 ? makeExtraPeriods() : extraPeriods)[row] = period - usualPeriods[events[row]];
        }
    }

    private synchronized long[] makeExtraPeriods() {
        if (extraPeriods.length == 0) {
            extraPeriods = new long[size()];
        }
        return extraPeriods;
    }

    public long period(int row) {
        long[] extra = extraPeriods;
        return usualPeriods[events[row]] + (extra.length == 0 ? 0 : extra[row]);
    }

    /** Each row's period, or nothing if all are usual. The rows know theirs no longer. */
    public long[] takePeriods() {
        long[] periods = extraPeriods;
        for (int row = 0; row < periods.length; row++) {
            periods[row] += usualPeriods[events[row]];
        }
        return periods;
    }

    /** The quality says only whether the stack was recorded or unwound; {@link StackQualities} has the last word. */
    public void setOutcome(int row, StackQuality quality, RawStack.End end) {
        outcomes[row] = (byte) (quality.ordinal() | end.ordinal() << END_SHIFT);
        // Threads that wrote it each time would keep taking it from each other's cache.
        if (!endsMet[end.ordinal()]) {
            endsMet[end.ordinal()] = true;
        }
    }

    /** If not, no row {@link #endsWith} it. */
    boolean mayEndWith(RawStack.End end) {
        return endsMet[end.ordinal()];
    }

    /** A number below 128 that two rows share if their stacks are of one quality and end alike. */
    public int outcome(int row) {
        return outcomes[row];
    }

    public StackQuality quality(int row) {
        return QUALITIES[outcomes[row] & QUALITY_MASK];
    }

    /** For a stack that was given the callers of another. */
    void endLike(int row, int other) {
        outcomes[row] = outcomes[other];
        rootAddresses[row] = rootAddresses[other];
        overshoots[row] = overshoots[other];
    }

    public void setChainLength(int row, int length) {
        if (chainLengths.length > 0) {
            chainLengths[row] = (short) length;
            if (length > longestChain) {
                noteChain(length);
            }
        }
    }

    private synchronized void noteChain(int length) {
        longestChain = Math.max(longestChain, length);
    }

    /** No {@link #chainLength} is greater. */
    int longestChain() {
        return longestChain;
    }

    public int chainLength(int row) {
        return chainLengths.length == 0 ? 0 : chainLengths[row];
    }

    public boolean isCut(int row) {
        return endsWith(row, RawStack.End.COPY_ENDED);
    }

    public boolean endsWith(int row, RawStack.End end) {
        return outcomes[row] >> END_SHIFT == end.ordinal();
    }
}
