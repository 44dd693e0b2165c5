package offbox.unwind;

import static offbox.unwind.ChainHash.mix;

import java.util.Arrays;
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

    private static final int LAST_FETCHED = 4;
    private static final int END_MASK = 0xf;
    private static final int END_BITS = 4;

    private final SampleRecord sample;
    private final SiteFinder kernel;
    private final SiteFinder user;
    private final StackTree tree;

    /** Pairs of a key and a value, at the one place that the key has. A value is an outcome above a node. */
    private final long[] wholes = new long[2 * WHOLE_CHAINS];

    private long[] tails = {};
    private final int tailCount;

    private final ChainHash chain = new ChainHash();
    private boolean missedLast;
    private boolean active;
    private long wholeKey;
    private long tailSeed;

    /** The tails of this chain that were not known, and the frames with which they begin. */
    private long[] newKeys = new long[128];

    private int[] newFrames = new int[128];
    private int newCount;
    private int framesRead;
    private int tailOutcome;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    KnownChains(SampleRecord sample, SiteFinder kernel, SiteFinder user, StackTree tree, int expectedSamples) {
        this.sample = sample;
        this.kernel = kernel;
        this.user = user;
        this.tree = tree;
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
    boolean recall(RawStack stack) {
        ignore();
        if (sample.chainLength() == 0 || sample.attr().hasStackCopy()) {
            return false;
        }
        active = true;
        chain.read(sample);
        int limit = sample.attr().maxChain();
        boolean atLimit = sample.chainLength() >= limit && sample.attr().statesMaxChain() && chain.addresses() >= limit;
        tailSeed = mix(mix(user.version(), user.highestAddress()), atLimit ? 1 : 0);
        if (sample.registerMask() != 0 || sample.branchCount() > 0) {
            return false;
        }
        long context = (long) kernel.version() << Integer.SIZE | sample.event() << Byte.SIZE | sample.cpuMode();
        long key = mix(chain.from(0, tailSeed ^ context), sample.ip());
        int at = placeOf(key, wholes);
        long found = wholes[at];
        if (missedLast
                && tree.size() > StackTree.FITS_THE_CACHE
                && sample.chainLength() > LAST_FETCHED
                && tails.length > 0) {
            fetchLeafEnd();
        }
        missedLast = found != key || key == 0;
        if (missedLast) {
            wholeKey = key;
            return false;
        }
        stack.chainLength = take(wholes[at + 1], stack);
        return true;
    }

    /**
     * A new chain would wait for a dozen cache misses in turn. This asks for them in two rounds, on the guess that the
     * chain is a marker, a leaf in user code, and its callers.
     */
    private void fetchLeafEnd() {
        long first = chain.from(2, tailSeed);
        long second = chain.from(3, tailSeed);
        long third = chain.from(LAST_FETCHED, tailSeed);
        long[] table = tails;
        boolean knowsFirst = table[placeOf(first, table)] == first;
        boolean knowsSecond = table[placeOf(second, table)] == second;
        long sum = table[placeOf(third, table)];
        int leaf = user.likelyLocation(chain.entry(1));
        int caller = user.likelyLocation(chain.entry(2) - 1);
        int outer = user.likelyLocation(chain.entry(3) - 1);
        Site leafSite = user.likelySite(chain.entry(1));
        Site callerSite = user.likelySite(chain.entry(2) - 1);
        Site outerSite = user.likelySite(chain.entry(3) - 1);
        int known = (int) table[placeOf(knowsFirst ? first : knowsSecond ? second : third, table) + 1];
        sum += tree.fetch(known, knowsFirst ? leaf : knowsSecond ? caller : outer, 0);
        if (leafSite != null && callerSite != null && outerSite != null) {
            sum += leafSite.id + callerSite.id + outerSite.id;
        }
        fetched += sum;
    }

    /** How many entries of the chain are no markers. */
    int addresses() {
        if (!active) {
            chain.read(sample);
        }
        return chain.addresses();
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
        long key = chain.from(index, tailSeed);
        int at = placeOf(key, tails);
        if (tails[at] != key || key == 0) {
            if (newCount == newKeys.length) {
                newKeys = Arrays.copyOf(newKeys, 2 * newCount);
                newFrames = Arrays.copyOf(newFrames, 2 * newCount);
            }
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
    void remember(RawStack stack, int leaf) {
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
}
