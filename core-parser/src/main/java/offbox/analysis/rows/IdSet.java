package offbox.analysis.rows;

import java.util.Arrays;
import java.util.BitSet;

/** A set of small numbers that answers without a branch, for loops over millions of rows. */
public final class IdSet {
    /** Lets every number pass. */
    static final IdSet OPEN = new IdSet(new long[] {-1}, 0);

    private final long[] words;
    private final int wordMask;

    /** For the numbers from 0 to below {@code limit}. */
    public static IdSet of(BitSet members, int limit) {
        return members.nextClearBit(0) >= limit
                ? OPEN
                : new IdSet(Arrays.copyOf(members.toLongArray(), limit / Long.SIZE + 1), -1);
    }

    IdSet(long[] words, int wordMask) {
        this.words = words;
        this.wordMask = wordMask;
    }

    boolean isOpen() {
        return wordMask == 0;
    }

    /** 1 for a member, else 0. */
    public int bit(int number) {
        return (int) (words[(number >>> 6) & wordMask] >>> number) & 1;
    }
}
