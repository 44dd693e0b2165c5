package offbox.unwind;

import java.util.Arrays;

/** What {@link KnownChains} notes of one sample's chain, from looking it up until its stack has a node. */
final class ChainLookup {
    final ChainHash hash = new ChainHash();

    /** Whether the chain is looked up and remembered at all. */
    boolean active;

    /** 0 if the chain as a whole is not to be remembered. */
    long wholeKey;

    int wholeOutcome;
    long tailSeed;
    int tailOutcome;

    /** The tails that were not known, and the frames with which they begin. */
    long[] newKeys = new long[32];

    int[] newFrames = new int[newKeys.length];
    int newCount;

    /** How many frames the stack had when its tail was read, and how many of those mending its leaf took away. */
    int framesRead;

    int framesLost;

    void ignore() {
        active = false;
        wholeKey = 0;
        newCount = 0;
    }

    void addNewTail(long key, int frame) {
        if (newCount == newKeys.length) {
            newKeys = Arrays.copyOf(newKeys, 2 * newCount);
            newFrames = Arrays.copyOf(newFrames, 2 * newCount);
        }
        newKeys[newCount] = key;
        newFrames[newCount++] = frame;
    }
}
