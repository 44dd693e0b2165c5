package offbox.bytes;

import java.io.IOException;
import java.util.Arrays;

/** One of a bzip2 block's canonical Huffman codes. */
final class Bzip2Code {
    static final int LONGEST = 20;
    static final int LENGTH_BITS = 5;
    static final int QUICK_BITS = 10;

    /** By the next {@link #QUICK_BITS} bits: the symbol above its length, or 0 if the code is longer. */
    final int[] quick = new int[1 << QUICK_BITS];

    private final int[] symbols;

    /** By length: the first code, left-aligned in {@link #LONGEST} bits, and the place of its symbol. */
    private final int[] firstCodes = new int[LONGEST + 2];

    private final int[] firstPlaces = new int[LONGEST + 2];

    Bzip2Code(int[] lengths) throws IOException {
        symbols = new int[lengths.length];
        int[] counts = new int[LONGEST + 1];
        for (int length : lengths) {
            counts[length]++;
        }
        for (int length = 1; length <= LONGEST; length++) {
            firstCodes[length + 1] = firstCodes[length] + (counts[length] << (LONGEST - length));
            firstPlaces[length + 1] = firstPlaces[length] + counts[length];
        }
        if (firstCodes[LONGEST + 1] > 1 << LONGEST) {
            throw Bzip2Block.damaged();
        }
        Arrays.fill(counts, 0);
        for (int symbol = 0; symbol < lengths.length; symbol++) {
            int length = lengths[symbol];
            int rank = counts[length]++;
            symbols[firstPlaces[length] + rank] = symbol;
            if (length <= QUICK_BITS) {
                int first = (firstCodes[length] >>> (LONGEST - QUICK_BITS)) + (rank << (QUICK_BITS - length));
                Arrays.fill(quick, first, first + (1 << (QUICK_BITS - length)), symbol << LENGTH_BITS | length);
            }
        }
    }

    /** Like an entry of {@link #quick}, for a long code; {@code bits} are the next {@link #LONGEST}. */
    int slow(int bits) throws IOException {
        for (int length = QUICK_BITS + 1; length <= LONGEST; length++) {
            if (bits < firstCodes[length + 1]) {
                int rank = (bits - firstCodes[length]) >>> (LONGEST - length);
                return symbols[firstPlaces[length] + rank] << LENGTH_BITS | length;
            }
        }
        throw Bzip2Block.damaged();
    }
}
