package offbox.unwind;

import static offbox.unwind.ChainHash.mix;

import offbox.perfdata.SampleRecord;
import offbox.unwind.tree.StackTree;

/**
 * Remembers what became of recorded chains, and of their tails: the part from some caller out to the root. A chain that
 * was seen before costs one hash and one lookup, and a new one only its new frames. For one thread and one tree.
 *
 * <p>Chains are told apart by 64 bits of hash alone. Among 20 million samples, the chance that any two are confused
 * is a few in a million.
 */
final class KnownChains {
    private static final int WHOLE_CHAINS = 1 << 13;
    private static final int FIRST_TAILS = 1 << 12;
    private static final int MOST_TAILS = 1 << 20;
    private static final RawStack.End[] ENDS = RawStack.End.values();

    /** A tail takes 16 bytes, and those of all threads may take a sixteenth of the heap. */
    private static final int HEAP_PER_TAIL = 256;

    private static final int END_MASK = 0xf;
    private static final int END_BITS = 4;

    private final SampleRecord sample;
    private final SiteFinder kernel;
    private final SiteFinder user;
    private final StackTree tree;

    /** Pairs of a key and a value, at the one place that the key has. A value is an outcome above a node. */
    private final long[] wholes = new long[2 * WHOLE_CHAINS];

    /** The same. It grows up to {@link #mostTails}, as a million samples may have ten stacks. */
    private long[] tails = new long[2 * FIRST_TAILS];

    private final int mostTails;
    private int tailsAdded;

    /** The chain that is being read. */
    ChainLookup current = new ChainLookup();

    KnownChains(SampleRecord sample, SiteFinder kernel, SiteFinder user, StackTree tree) {
        this.sample = sample;
        this.kernel = kernel;
        this.user = user;
        this.tree = tree;
        long affordable = Runtime.getRuntime().maxMemory()
                / HEAP_PER_TAIL
                / Runtime.getRuntime().availableProcessors();
        mostTails = (int) Long.highestOneBit(Math.min(MOST_TAILS, affordable));
    }

    /** Turns to a chain that is neither looked up nor remembered. */
    void ignore() {
        current.ignore();
    }

    /** Turns to the sample's chain. If all of it is known, it fills the stack and returns true. */
    boolean recall(RawStack stack) {
        ChainLookup lookup = current;
        lookup.ignore();
        if (sample.chainLength() == 0 || sample.attr().hasStackCopy()) {
            return false;
        }
        lookup.active = true;
        ChainHash chain = lookup.hash;
        chain.read(sample);
        int limit = sample.attr().maxChain();
        boolean atLimit = sample.chainLength() >= limit && sample.attr().statesMaxChain() && chain.addresses() >= limit;
        lookup.tailSeed = mix(mix(user.version(), user.highestAddress()), atLimit ? 1 : 0);
        if (sample.registerMask() != 0 || sample.branchCount() > 0) {
            return false;
        }
        long context = (long) kernel.version() << Integer.SIZE | sample.event() << Byte.SIZE | sample.cpuMode();
        long key = mix(chain.from(0, lookup.tailSeed ^ context), sample.ip());
        int at = placeOf(key, wholes);
        if (wholes[at] != key || key == 0) {
            lookup.wholeKey = key;
            return false;
        }
        stack.chainLength = take(wholes[at + 1], stack);
        return true;
    }

    long[] tails() {
        return tails;
    }

    /** How many entries of the chain are no markers. */
    int addresses() {
        if (!current.active) {
            current.hash.read(sample);
        }
        return current.hash.addresses();
    }

    /**
     * Looks for the tail that begins at {@code index} of the chain, whose frame is the last of the stack. What follows
     * must not depend on what came before. If the tail is known, it takes that frame's place.
     */
    boolean recallTail(int index, RawStack stack) {
        ChainLookup lookup = current;
        if (!lookup.active) {
            return false;
        }
        long[] table = tails;
        long key = lookup.hash.from(index, lookup.tailSeed);
        int at = placeOf(key, table);
        if (table[at] != key || key == 0) {
            lookup.addNewTail(key, stack.size - 1);
            return false;
        }
        stack.size--;
        tailRead(take(table[at + 1], stack) != 0, stack);
        return true;
    }

    /** Notes how the chain ended. */
    void tailRead(boolean lengthCounts, RawStack stack) {
        current.framesRead = stack.size;
        current.tailOutcome = outcome(stack, lengthCounts ? 1 : 0);
    }

    /** Whether the chain that was read last ended in a way that lets its length say something. */
    boolean lengthCounts() {
        return current.tailOutcome >>> END_BITS != 0;
    }

    /** Notes what became of the chain. Since its tail was read, only frames near the leaf may have changed. */
    void stackRead(RawStack stack) {
        ChainLookup lookup = current;
        lookup.wholeKey = stack.deferred ? 0 : lookup.wholeKey;
        lookup.wholeOutcome = outcome(stack, stack.chainLength);
        lookup.framesLost = lookup.framesRead - stack.size;
        if (kernel.metTimedCode() || user.metTimedCode()) {
            lookup.ignore();
        }
    }

    /** Remembers a chain, whose stack has been read, as {@code leaf}. */
    void remember(ChainLookup lookup, int leaf) {
        if (lookup.wholeKey != 0) {
            put(wholes, lookup.wholeKey, lookup.wholeOutcome, leaf);
        }
        int node = leaf;
        for (int tail = 0, frame = lookup.framesLost; tail < lookup.newCount; tail++) {
            for (; frame < lookup.newFrames[tail]; frame++) {
                node = tree.parent(node);
            }
            put(tails, lookup.newKeys[tail], lookup.tailOutcome, node);
        }
        if (tails.length < 2 * mostTails) {
            tailsAdded += lookup.newCount;
            if (tailsAdded > tails.length / 4) {
                growTails();
            }
        }
    }

    private void growTails() {
        long[] old = tails;
        tails = new long[Math.min(16 * old.length, 2 * mostTails)];
        for (int at = 0; at < old.length; at += 2) {
            if (old[at] != 0) {
                System.arraycopy(old, at, tails, placeOf(old[at], tails), 2);
            }
        }
    }

    private static int outcome(RawStack stack, int number) {
        return number << END_BITS | stack.end.ordinal();
    }

    /** Returns the number that was kept with the outcome. */
    private static int take(long value, RawStack stack) {
        int outcome = (int) (value >>> Integer.SIZE);
        stack.callers = (int) value;
        stack.end = ENDS[outcome & END_MASK];
        return outcome >>> END_BITS;
    }

    private static void put(long[] table, long key, int outcome, int node) {
        int at = placeOf(key, table);
        table[at] = key;
        table[at + 1] = (long) outcome << Integer.SIZE | (node & 0xffffffffL);
    }

    static int placeOf(long key, long[] table) {
        return (int) key & (table.length - 2);
    }
}
