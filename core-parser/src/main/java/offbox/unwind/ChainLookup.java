package offbox.unwind;

import java.util.Arrays;

/** What {@link KnownChains} notes of one sample's chain, from looking it up until its stack has a node. */
final class ChainLookup {
    /** In a chain of user code alone, the index of the entry after the marker and the leaf. */
    static final int FIRST_CALLER = 2;

    final ChainHash hash = new ChainHash();

    /** Whether the chain is looked up and remembered at all. */
    boolean active;

    /** 0 if the chain as a whole is not to be remembered. */
    long wholeKey;

    /** The key of the step from the leaf to the first caller; 0 if the chain does not begin with one. */
    long leafKey;

    int wholeOutcome;
    long tailSeed;
    int tailOutcome;
    boolean statesLimit;

    /** The tails that were not known, and the frames with which they begin. */
    long[] newKeys = new long[8];

    int[] newFrames = new int[newKeys.length];
    int newCount;

    /** How many frames the stack had when its tail was read, and how many of those mending its leaf took away. */
    int framesRead;

    int framesLost;

    /** If all its parts are known: its tail, and the frames that the steps up to that stand for. */
    long tail;

    int[] locations = new int[newKeys.length + 1];

    /** The last entry at which a tail was looked for, and its frame. */
    private int lastIndex;

    private int lastFrame;

    void ignore() {
        active = false;
        wholeKey = leafKey = 0;
        newCount = 0;
    }

    /** Moves on to an entry that has become a frame. Returns the key of the step that led there, or 0 if none did. */
    long stepTo(int index, int frame) {
        long key = 0;
        if (newCount == 0 && index == FIRST_CALLER && frame == 1) {
            key = leafKey;
        } else if (newCount > 0 && index == lastIndex + 1 && frame == lastFrame + 1) {
            key = hash.step(index, tailSeed);
        }
        lastIndex = index;
        lastFrame = frame;
        return key;
    }

    void addNewTail(long key, int frame) {
        if (newCount == newKeys.length) {
            newKeys = Arrays.copyOf(newKeys, 2 * newCount);
            newFrames = Arrays.copyOf(newFrames, 2 * newCount);
            locations = Arrays.copyOf(locations, 2 * newCount + 1);
        }
        newKeys[newCount] = key;
        newFrames[newCount++] = frame;
    }
}
