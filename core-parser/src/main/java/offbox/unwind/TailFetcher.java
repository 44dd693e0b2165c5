package offbox.unwind;

import offbox.unwind.tree.PathQueue;

/**
 * Brings into the cache what reading some new chains will need: from each one's leaf outwards, its sites and the places
 * of its tails, until a tail is known. It takes the same step on all chains, so that their waits for memory overlap.
 */
final class TailFetcher {
    private final SiteFinder sites;

    // By chain whose known tail is still to be found.
    private final int[] chains = new int[PathQueue.MOST_PATHS];
    private final int[] indexes = new int[chains.length];
    private final long[] keys = new long[chains.length];
    private final long[] addresses = new long[chains.length];
    private int open;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private long fetched;

    TailFetcher(SiteFinder sites) {
        this.sites = sites;
    }

    void fetch(ChainLookup[] lookups, int count, long[] tails) {
        startAtLeaves(lookups, count);
        sites.fetch(addresses, open);
        while (open > 0) {
            stepOutwards(lookups);
            fetchTails(tails);
            sites.fetch(addresses, open);
            dropKnown(tails);
        }
    }

    private void startAtLeaves(ChainLookup[] lookups, int count) {
        open = 0;
        for (int chain = 0; chain < count; chain++) {
            ChainHash hash = lookups[chain].hash;
            int leaf = hash.userStart();
            if (leaf < hash.length()) {
                chains[open] = chain;
                indexes[open] = leaf;
                addresses[open++] = hash.entry(leaf);
            }
        }
    }

    private void stepOutwards(ChainLookup[] lookups) {
        int left = 0;
        for (int at = 0; at < open; at++) {
            ChainLookup lookup = lookups[chains[at]];
            int index = indexes[at] + 1;
            if (index < lookup.hash.length()) {
                keys[left] = lookup.hash.from(index, lookup.tailSeed);
                addresses[left] = lookup.hash.entry(index) - 1;
                chains[left] = chains[at];
                indexes[left++] = index;
            }
        }
        open = left;
    }

    private void fetchTails(long[] tails) {
        long sum = 0;
        for (int at = 0; at < open; at++) {
            sum += tails[KnownChains.placeOf(keys[at], tails)];
        }
        fetched += sum;
    }

    private void dropKnown(long[] tails) {
        int left = 0;
        for (int at = 0; at < open; at++) {
            chains[left] = chains[at];
            indexes[left] = indexes[at];
            left += tails[KnownChains.placeOf(keys[at], tails)] == keys[at] ? 0 : 1;
        }
        open = left;
    }
}
