package offbox.unwind;

import offbox.perfdata.CpuMode;
import offbox.perfdata.SampleRecord;

/**
 * Remembers what became of recorded chains, and of their tails: the part from some caller out to the root. A chain that
 * was seen before costs one hash and one lookup, and a new one only its new frames. For one thread and one tree.
 *
 * <p>Chains are told apart by 64 bits of hash alone. Among 20 million samples, the chance that any two are confused
 * is a few in a million.
 */
final class KnownChains {
    private static final int WHOLE_CHAINS = 1 << 13;
    private static final int MOST_TAILS = 1 << 20;
    private static final RawStack.End[] ENDS = RawStack.End.values();
    /** A tail takes 16 bytes, and those of all threads may take a sixteenth of the heap. */
    private static final int HEAP_PER_TAIL = 256;

    private static final int TAILS_FETCHED = 4;
    private static final int END_MASK = 0xf;
    private static final int END_BITS = 4;

    private final SampleRecord sample;

    /** Pairs of a key and a value, at the one place that the key has. A value is an outcome above a node. */
    private final long[] wholes = new long[2 * WHOLE_CHAINS];

    private long[] tails = {};
    private final int tailCount;

    /** For each index into the chain, the hash of the entries from there on. */
    private long[] hashes = new long[256];

    private int addresses;
    private boolean active;
    private long wholeKey;
    private long tailSeed;

    /** The tails of this chain that were not known, and the frames with which they begin. */
    private long[] newKeys = new long[256];

    private int[] newFrames = new int[256];
    private int newCount;
    private int framesRead;
    private int tailOutcome;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    KnownChains(SampleRecord sample, int expectedSamples) {
        this.sample = sample;
        long affordable = Runtime.getRuntime().maxMemory()
                / HEAP_PER_TAIL
                / Runtime.getRuntime().availableProcessors();
        tailCount = (int) Long.highestOneBit(Math.min(Math.min(MOST_TAILS, affordable), 2L * expectedSamples) | 0x200);
    }

    /** Turns to a chain that is neither looked up nor remembered. */
    void ignore() {
        active = false;
        wholeKey = 0;
        newCount = 0;
    }

    /** Turns to the sample's chain. If all of it is known, it fills the stack and returns true. */
    boolean recall(SiteFinder kernel, SiteFinder user, RawStack stack) {
        ignore();
        if (sample.chainLength() == 0 || sample.attr().hasStackCopy()) {
            return false;
        }
        active = true;
        hashChain(sample.chainLength());
        boolean atLimit =
                sample.attr().statesMaxChain() && addresses >= sample.attr().maxChain();
        tailSeed = mix(mix(user.version(), user.highestAddress()), atLimit ? 1 : 0);
        if (sample.registerMask() != 0 || sample.branchCount() > 0) {
            return false;
        }
        long context = (long) kernel.version() << Integer.SIZE | sample.event() << Byte.SIZE | sample.cpuMode();
        long key = mix(mix(mix(hashes[0], tailSeed), context), sample.ip());
        int at = placeOf(key, wholes);
        if (wholes[at] != key || key == 0) {
            wholeKey = key;
            fetchTails();
            return false;
        }
        stack.chainLength = take(wholes[at + 1], stack);
        return true;
    }

    private void hashChain(int length) {
        if (length > hashes.length) {
            hashes = new long[length];
            newKeys = new long[length];
            newFrames = new int[length];
        }
        long[] words = hashes;
        sample.copyChain(words);
        long hash = 1;
        int markers = 0;
        for (int index = length - 1; index >= 0; index--) {
            markers += words[index] < 0 && CpuMode.isMarker(words[index]) ? 1 : 0;
            hash = mix(hash, words[index]);
            words[index] = hash;
        }
        addresses = length - markers;
    }

    /** Asks for the likely places all at once, so that their cache misses overlap. */
    private void fetchTails() {
        long[] table = tails;
        int last = table.length == 0 ? 0 : Math.min(sample.chainLength(), TAILS_FETCHED + 2);
        for (int index = 2; index < last; index++) {
            fetched += table[placeOf(mix(hashes[index], tailSeed), table)];
        }
    }

    /** How many entries of the chain are no markers. */
    int addresses() {
        if (!active) {
            hashChain(sample.chainLength());
        }
        return addresses;
    }

    /**
     * Looks for the tail that begins at {@code index} of the chain, whose frame is the last of the stack. What follows
     * must not depend on what came before. If the tail is known, it takes that frame's place.
     */
    boolean recallTail(int index, RawStack stack) {
        if (!active) {
            return false;
        }
        if (tails.length == 0) {
            tails = new long[2 * tailCount];
        }
        long key = mix(hashes[index], tailSeed);
        int at = placeOf(key, tails);
        if (tails[at] != key || key == 0) {
            newKeys[newCount] = key;
            newFrames[newCount++] = stack.size - 1;
            return false;
        }
        stack.size--;
        tailRead(take(tails[at + 1], stack) != 0, stack);
        return true;
    }

    /** Notes how the chain ended. */
    void tailRead(boolean lengthCounts, RawStack stack) {
        framesRead = stack.size;
        tailOutcome = outcome(stack, lengthCounts ? 1 : 0);
    }

    /** Whether the chain that was read last ended in a way that lets its length say something. */
    boolean lengthCounts() {
        return tailOutcome >>> END_BITS != 0;
    }

    /** Remembers the chain as {@code leaf}. Since its tail was read, only frames near the leaf may have changed. */
    void remember(RawStack stack, StackTree tree, int leaf) {
        if (wholeKey != 0 && !stack.deferred) {
            put(wholes, wholeKey, outcome(stack, stack.chainLength), leaf);
        }
        int node = leaf;
        for (int tail = 0, frame = framesRead - stack.size; tail < newCount; tail++) {
            for (; frame < newFrames[tail]; frame++) {
                node = tree.parent(node);
            }
            put(tails, newKeys[tail], tailOutcome, node);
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

    private static int placeOf(long key, long[] table) {
        return (int) key & (table.length - 2);
    }

    private static long mix(long hash, long word) {
        long mixed = (hash ^ word) * 0x9e3779b97f4a7c15L;
        return mixed ^ mixed >>> 29;
    }
}
