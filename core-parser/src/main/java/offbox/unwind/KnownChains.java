package offbox.unwind;

import static offbox.unwind.ChainHash.mix;

import offbox.perfdata.CpuMode;
import offbox.perfdata.EventAttr;
import offbox.perfdata.SampleRecord;
import offbox.tasks.HashCache;

/**
 * Remembers what became of recorded chains, and of their parts. A tail is the part from some caller out to the root, and
 * stands for a node. A step is two neighbouring addresses of which the inner one became just one frame. So a chain that
 * was seen before costs one hash and one lookup, and a new one of known parts two lookups for each new frame. For one
 * thread.
 *
 * <p>Chains are told apart by 64 bits of hash alone. Among 20 million samples, the chance that any two are confused
 * is a few in a million.
 */
final class KnownChains {
    private static final int WHOLE_CHAINS = 1 << 13;
    private static final RawStack.End[] ENDS = RawStack.End.values();

    /** A whole chain that is found saves about what so many cost that are not. */
    private static final int HIT_WORTH = 4;

    private static final int MOST_CREDIT = WHOLE_CHAINS;

    /** While whole chains are too rarely found, a sixteenth of their table stays in use, to show when that changes. */
    private static final long PROBING_PLACES = 0xf0;

    private static final int END_MASK = 0xf;
    private static final int END_BITS = 4;

    private final SampleRecord sample;
    private final SiteFinder kernel;
    private final SiteFinder user;
    private final StackStore store;

    /** Here and among the tails, a value is an outcome above a node. */
    private final HashCache wholes = new HashCache(WHOLE_CHAINS, WHOLE_CHAINS);

    private int credit = MOST_CREDIT;

    /** The chain that is being read. */
    ChainLookup current = new ChainLookup();

    KnownChains(SampleRecord sample, SiteFinder kernel, SiteFinder user, StackStore store) {
        this.sample = sample;
        this.kernel = kernel;
        this.user = user;
        this.store = store;
    }

    /** Turns to a chain that is neither looked up nor remembered. */
    void ignore() {
        current.ignore();
    }

    /** Turns to the sample's chain. If all of it is known, it fills the stack and returns true. */
    boolean recall(RawStack stack) {
        ChainLookup lookup = current;
        lookup.ignore();
        EventAttr attr = sample.attr();
        if (sample.chainLength() == 0 || attr.hasStackCopy()) {
            return false;
        }
        lookup.active = true;
        ChainHash chain = lookup.hash;
        chain.read(sample);
        int limit = attr.maxChain();
        lookup.statesLimit = attr.statesMaxChain();
        boolean atLimit = sample.chainLength() >= limit && lookup.statesLimit && chain.addresses() >= limit;
        lookup.tailSeed = mix(mix(user.version(), user.highestAddress()), atLimit ? 1 : 0);
        if (sample.registerMask() != 0 || sample.branchCount() > 0) {
            return false;
        }
        long context = (long) kernel.version() << Integer.SIZE | sample.event() << Byte.SIZE | sample.cpuMode();
        long key = mix(chain.from(0, lookup.tailSeed ^ context), sample.ip());
        boolean worthTrying = credit > 0 || (key & PROBING_PLACES) == 0;
        long known = worthTrying ? recallWhole(key) : HashCache.NONE;
        if (known == HashCache.NONE) {
            lookup.wholeKey = worthTrying ? key : 0;
            boolean startsAtLeaf = sample.cpuMode() == CpuMode.USER && chain.startsInUserCodeAt(sample.ip());
            lookup.leafKey = startsAtLeaf ? chain.step(ChainLookup.FIRST_CALLER, mix(lookup.tailSeed, context)) : 0;
            return false;
        }
        stack.chainLength = take(known, stack);
        return true;
    }

    private long recallWhole(long key) {
        long known = wholes.get(key);
        credit = known == HashCache.NONE
                ? Math.max(-MOST_CREDIT, credit - 1)
                : Math.min(MOST_CREDIT, credit + HIT_WORTH);
        return known;
    }

    /** Fills the stack of a chain for which {@link ChainPiecer} has found all parts. */
    void putTogether(RawStack stack) {
        ChainLookup lookup = current;
        stack.clear();
        for (int frame = 0; frame < lookup.framesRead; frame++) {
            stack.add(lookup.locations[frame], 0);
        }
        tailRead(take(lookup.tail, stack) != 0, stack);
        stack.chainLength = lengthCounts() && !lookup.statesLimit ? addresses() : 0;
        lookup.wholeOutcome = outcome(stack, stack.chainLength);
        lookup.framesLost = 0;
    }

    /** How many entries of the chain are no markers. */
    int addresses() {
        if (!current.active) {
            current.hash.read(sample);
        }
        return current.hash.addresses();
    }

    /** What becomes of the leaf and its caller depends on more than their addresses. */
    void forgetLeaf() {
        current.leafKey = 0;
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
        long step = lookup.stepTo(index, stack.size - 1);
        if (step != 0 && !user.metTimedCode()) {
            store.steps.put(step, stack.locations[stack.size - 2]);
        }
        long key = lookup.hash.from(index, lookup.tailSeed);
        long known = store.tails.get(key);
        if (known == HashCache.NONE) {
            lookup.addNewTail(key, stack.size - 1);
            return false;
        }
        stack.size--;
        tailRead(take(known, stack) != 0, stack);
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

    /** Remembers a chain, whose stack has been read, as {@code leaf}. Only under the store's lock. */
    void remember(ChainLookup lookup, int leaf) {
        if (lookup.wholeKey != 0) {
            wholes.put(lookup.wholeKey, value(lookup.wholeOutcome, leaf));
        }
        int node = leaf;
        for (int tail = 0, frame = lookup.framesLost; tail < lookup.newCount; tail++) {
            for (; frame < lookup.newFrames[tail]; frame++) {
                node = store.tree.parent(node);
            }
            store.tails.put(lookup.newKeys[tail], value(lookup.tailOutcome, node));
        }
    }

    private static int outcome(RawStack stack, int number) {
        return number << END_BITS | stack.end.ordinal();
    }

    /** No chain ends at {@link RawStack.End#ROOT}, so it is never 0. */
    private static long value(int outcome, int node) {
        return (long) outcome << Integer.SIZE | (node & 0xffffffffL);
    }

    /** Returns the number that was kept with the outcome. */
    private static int take(long value, RawStack stack) {
        int outcome = (int) (value >>> Integer.SIZE);
        stack.callers = (int) value;
        stack.end = ENDS[outcome & END_MASK];
        return outcome >>> END_BITS;
    }
}
