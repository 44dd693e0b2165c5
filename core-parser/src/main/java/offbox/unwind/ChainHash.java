package offbox.unwind;

import offbox.perfdata.CpuMode;
import offbox.perfdata.SampleRecord;

/**
 * Hashes a recorded chain, and each of its tails. The hash is a sum of products, of each entry with a random factor for
 * its distance from the root. So no product waits for another, and a tail's hash is that of the whole less a few terms.
 */
final class ChainHash {
    /** The same for all chains, of which hundreds are in use at once. */
    private static volatile long[] factors = {};

    private long[] entries = {};

    /** For each index up to {@link #lastKnown}, the hash of the entries from there on. */
    private long[] tails = {};

    private int lastKnown;
    private int length;
    private boolean mayHaveInnerMarkers;

    /** The chain must not be empty. */
    void read(SampleRecord sample) {
        length = sample.chainLength();
        if (length > entries.length) {
            makeRoom(2 * length);
        }
        long[] words = entries;
        long[] byDepth = factors;
        sample.copyChain(words);
        long hash = 0;
        long signs = 0;
        for (int depth = 0, last = length - 1; depth < last; depth++) {
            long word = words[last - depth];
            signs |= word;
            hash += term(word, byDepth[depth]);
        }
        tails[0] = hash + term(words[0], byDepth[length - 1]);
        lastKnown = 0;
        mayHaveInnerMarkers = signs < 0;
    }

    /** The fold lets the upper half count, and the one lets a zero count. */
    private static long term(long word, long factor) {
        return ((word ^ word >>> Integer.SIZE) + 1) * factor;
    }

    private void makeRoom(int size) {
        entries = new long[size];
        tails = new long[size];
        makeFactors(size);
    }

    private static synchronized void makeFactors(int count) {
        if (count > factors.length) {
            long[] more = new long[count];
            for (int depth = 0; depth < count; depth++) {
                more[depth] = mix(mix(mix(depth, -1), 0), 0) | 1;
            }
            factors = more;
        }
    }

    int length() {
        return length;
    }

    /** The index of the first address in user code, or else the length. */
    int userStart() {
        int index = 0;
        while (index < length && entries[index] < 0) {
            index++;
        }
        return index;
    }

    /** Whether it has user code alone, with this address for its leaf, and a caller. */
    boolean startsInUserCodeAt(long address) {
        return length > 2 && entries[0] == CpuMode.USER_MARKER && entries[1] == address && address >= 0;
    }

    /** The hash of the entry at {@code index} and the one before, stirred with a seed. */
    long step(int index, long seed) {
        return mix(mix(mix(seed, entries[index - 1]), entries[index]), 0);
    }

    /** The hash of the entries from {@code index} on, stirred with a seed. */
    long from(int index, long seed) {
        for (; lastKnown < index; lastKnown++) {
            tails[lastKnown + 1] = tails[lastKnown] - term(entries[lastKnown], factors[length - 1 - lastKnown]);
        }
        return mix(mix(tails[index], seed), 0);
    }

    /** How many entries are no markers. */
    int addresses() {
        int markers = 0;
        for (int index = 0, end = mayHaveInnerMarkers ? length : 1; index < end; index++) {
            markers += CpuMode.isMarker(entries[index]) ? 1 : 0;
        }
        return length - markers;
    }

    static long mix(long hash, long word) {
        long mixed = (hash ^ word) * 0x9e3779b97f4a7c15L;
        return mixed ^ mixed >>> 29;
    }
}
