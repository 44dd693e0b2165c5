package offbox.unwind;

import offbox.tasks.HashCache;
import offbox.unwind.tree.PathQueue;

/**
 * Looks for the parts of some new chains: from each one's leaf outwards, its steps, until a tail is known. It takes the
 * same step on all chains, so that their waits for memory overlap. For one thread.
 */
final class ChainPiecer {
    private final StackStore store;

    // By chain whose known tail is still to be found.
    private final int[] chains = new int[PathQueue.MOST_PATHS];
    private final long[] stepKeys = new long[chains.length];
    private final long[] tailKeys = new long[chains.length];
    private int open;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    ChainPiecer(StackStore store) {
        this.store = store;
    }

    /** Gives a {@link ChainLookup#tail} to those chains of which it finds all parts. */
    void piece(ChainLookup[] lookups, int count) {
        startAtLeaves(lookups, count);
        for (int frame = 0; open > 0; frame++) {
            fetched += store.steps.fetch(stepKeys, open) + store.tails.fetch(tailKeys, open);
            stepOutwards(lookups, frame);
        }
    }

    /** A chain without a first step must be read after all, which its first tail is fetched for. */
    private void startAtLeaves(ChainLookup[] lookups, int count) {
        open = 0;
        for (int chain = 0; chain < count; chain++) {
            ChainLookup lookup = lookups[chain];
            lookup.tail = HashCache.NONE;
            int caller = lookup.hash.userStart() + 1;
            if (caller < lookup.hash.length()) {
                chains[open] = chain;
                stepKeys[open] = lookup.leafKey;
                tailKeys[open++] = lookup.hash.from(caller, lookup.tailSeed);
            }
        }
    }

    private void stepOutwards(ChainLookup[] lookups, int frame) {
        int next = ChainLookup.FIRST_CALLER + frame + 1;
        int left = 0;
        for (int at = 0; at < open; at++) {
            ChainLookup lookup = lookups[chains[at]];
            long location = store.steps.get(stepKeys[at]);
            long tail = store.tails.get(tailKeys[at]);
            lookup.locations[frame] = (int) location;
            if (location == HashCache.NONE || (tail == HashCache.NONE && next == lookup.hash.length())) {
                lookup.newCount = 0;
            } else if (tail != HashCache.NONE) {
                lookup.tail = tail;
                lookup.framesRead = frame + 1;
            } else {
                lookup.addNewTail(tailKeys[at], frame + 1);
                chains[left] = chains[at];
                stepKeys[left] = lookup.hash.step(next, lookup.tailSeed);
                tailKeys[left++] = lookup.hash.from(next, lookup.tailSeed);
            }
        }
        open = left;
    }
}
