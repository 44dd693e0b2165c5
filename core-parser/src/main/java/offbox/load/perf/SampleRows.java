package offbox.load.perf;

import offbox.load.waiting.CapturedArguments;
import offbox.perfdata.EventAttr;
import offbox.perfdata.EventList;
import offbox.profile.StackQuality;
import offbox.unwind.RawStack;

/** A row for each sample record, in file order. Threads fill different rows at once. */
final class SampleRows {
    static final short DAMAGED = -1;
    /** The time of an off-CPU total, which belongs to no moment. */
    static final long TIMELESS = Long.MAX_VALUE;

    private static final StackQuality[] QUALITIES = StackQuality.values();
    private static final int QUALITY_MASK = 0xf;
    private static final int END_SHIFT = 4;
    private static final int PAYLOAD_BITS = 16;

    final long[] times;
    final int[] pids;
    final int[] tids;
    final short[] cpus;
    final short[] events;
    final long[] periods;
    /** Nodes of the raw stack tree. */
    final int[] stacks;
    /** Empty unless there are stack copies. */
    final long[] rootAddresses;

    /** The paths and socket addresses of system calls, as found in their stack copies. */
    final CapturedArguments captured = new CapturedArguments();

    /** By how many bytes the last frame of a cut stack went beyond the copy. Empty like {@link #rootAddresses}. */
    final char[] overshoots;
    /** Empty unless the limit of some event's chains is not known. */
    private final char[] chainLengths;

    final MemoryAccesses accesses;

    private final byte[] outcomes;
    /** Rows share blocks of at most 64 KiB; each has a start and a length in its block. Empty if no event needs them. */
    private final byte[][] payloadBlocks;

    private final int[] payloadPlaces;

    SampleRows(int count, EventList eventList) {
        boolean copies = false;
        boolean chains = false;
        boolean payloads = false;
        for (int event = 0; event < eventList.size(); event++) {
            EventAttr attr = eventList.attr(event);
            copies |= attr.hasStackCopy();
            chains |= attr.hasChain() && !attr.statesMaxChain();
            payloads |= attr.isTracepoint() || attr.hasCounterValues() || hasFaultAddress(attr);
        }
        times = new long[count];
        pids = new int[count];
        tids = new int[count];
        cpus = new short[count];
        events = new short[count];
        periods = new long[count];
        stacks = new int[count];
        accesses = new MemoryAccesses(count, eventList);
        outcomes = new byte[count];
        rootAddresses = new long[copies ? count : 0];
        overshoots = new char[copies ? count : 0];
        chainLengths = new char[chains ? count : 0];
        payloadBlocks = new byte[payloads ? count : 0][];
        payloadPlaces = new int[payloads ? count : 0];
    }

    static boolean hasFaultAddress(EventAttr attr) {
        return attr.isPageFault() && attr.hasAddress();
    }

    /** The quality says only whether the stack was recorded or unwound; {@link StackQualities} has the last word. */
    void setOutcome(int row, StackQuality quality, RawStack.End end) {
        outcomes[row] = (byte) (quality.ordinal() | end.ordinal() << END_SHIFT);
    }

    StackQuality quality(int row) {
        return QUALITIES[outcomes[row] & QUALITY_MASK];
    }

    /** For a stack that was given the callers of another. */
    void endLike(int row, int other) {
        outcomes[row] = outcomes[other];
        rootAddresses[row] = rootAddresses[other];
        overshoots[row] = overshoots[other];
    }

    void setChainLength(int row, int length) {
        if (chainLengths.length > 0) {
            chainLengths[row] = (char) length;
        }
    }

    int chainLength(int row) {
        return chainLengths.length == 0 ? 0 : chainLengths[row];
    }

    boolean isCut(int row) {
        return endsWith(row, RawStack.End.COPY_ENDED);
    }

    boolean endsWith(int row, RawStack.End end) {
        return outcomes[row] >> END_SHIFT == end.ordinal();
    }

    void setPayload(int row, byte[] block, int start, int length) {
        payloadBlocks[row] = block;
        payloadPlaces[row] = start << PAYLOAD_BITS | length;
    }

    byte[] payloadBlock(int row) {
        return payloadBlocks[row];
    }

    int payloadStart(int row) {
        return payloadPlaces[row] >>> PAYLOAD_BITS;
    }

    int payloadLength(int row) {
        return payloadPlaces.length == 0 ? 0 : payloadPlaces[row] & ((1 << PAYLOAD_BITS) - 1);
    }
}
