package offbox.bytes;

import java.io.EOFException;
import java.io.IOException;

/**
 * Decodes one bzip2 block up to its last stage, the runs of equal bytes, which can grow fifty-fold and are left to the
 * reader. The work is cut into short calls, which the JIT compiles within the first block.
 */
final class Bzip2Block {
    static final int LARGEST = 900_000;

    private static final int SYMBOLS_PER_SELECTOR = 50;
    private static final int LONGEST_RUN_DIGIT = 20;

    private final byte[] input;
    private final int endBit;
    private final int[] table;
    private final int[] counts = new int[256];
    private final byte[] recent = new byte[256];
    private int position;
    private long bits;
    private int bitCount;
    private int endSymbol;
    private int size;
    private int run;
    private int runDigit;

    /** @param table room for {@link #LARGEST} values, which one thread uses for block after block */
    Bzip2Block(Bzip2Pieces.Piece piece, int[] table) {
        this.input = piece.bytes;
        this.endBit = piece.endBit;
        this.table = table;
        position = Bzip2Pieces.MARK_BITS / 8 + 4;
        read(piece.firstBit);
    }

    static IOException damaged() {
        return new IOException("its bzip2 data is not valid");
    }

    /** Throws {@link EOFException} if the block goes on past the piece. */
    byte[] decode() throws IOException {
        try {
            // Only bzip2 0.9.0 and older set this bit, to scramble blocks that were slow to sort.
            boolean scrambled = read(1) != 0;
            int origin = read(24);
            readSymbols();
            if (scrambled || origin >= size) {
                throw damaged();
            }
            return new Bzip2Unsorter(table, size, counts, origin).unsort();
        } catch (IOException e) {
            requireInput();
            throw e;
        }
    }

    private void readSymbols() throws IOException {
        readAlphabet();
        Bzip2Code[] codes = new Bzip2Code[read(3)];
        byte[] selectors = readSelectors(codes.length);
        for (int i = 0; i < codes.length; i++) {
            codes[i] = readCode();
        }
        for (byte selector : selectors) {
            boolean ended = readGroup(codes[selector]);
            requireInput();
            if (ended) {
                return;
            }
        }
        throw damaged();
    }

    private void readAlphabet() {
        int used = 0;
        int rows = read(16);
        for (int row = 0; row < 16; row++) {
            int columns = (rows << row & 0x8000) == 0 ? 0 : read(16);
            for (int column = 0; column < 16; column++) {
                if ((columns << column & 0x8000) != 0) {
                    recent[used++] = (byte) (row * 16 + column);
                }
            }
        }
        endSymbol = used + 1;
    }

    private byte[] readSelectors(int codeCount) throws IOException {
        byte[] selectors = new byte[read(15)];
        if (codeCount < 2 || codeCount > 6 || endSymbol < 2) {
            throw damaged();
        }
        byte[] order = {0, 1, 2, 3, 4, 5};
        for (int i = 0; i < selectors.length; i++) {
            selectors[i] = readSelector(order, codeCount);
        }
        return selectors;
    }

    private byte readSelector(byte[] order, int codeCount) throws IOException {
        requireInput();
        int place = 0;
        while (read(1) != 0) {
            if (++place == codeCount) {
                throw damaged();
            }
        }
        return moveToFront(order, place);
    }

    private Bzip2Code readCode() throws IOException {
        int[] lengths = new int[endSymbol + 1];
        int length = read(5);
        for (int symbol = 0; symbol < lengths.length; symbol++) {
            requireInput();
            while (read(1) != 0) {
                length += 1 - 2 * read(1);
                requireInput();
            }
            if (length < 1 || length > Bzip2Code.LONGEST) {
                throw damaged();
            }
            lengths[symbol] = length;
        }
        return new Bzip2Code(lengths);
    }

    /** True at the block's last symbol. Symbols 0 and 1 are the digits of a run; the others move a byte to the front. */
    private boolean readGroup(Bzip2Code code) throws IOException {
        for (int i = 0; i < SYMBOLS_PER_SELECTOR; i++) {
            int symbol = readSymbol(code);
            if (symbol < 2) {
                if (runDigit > LONGEST_RUN_DIGIT) {
                    throw damaged();
                }
                run += (symbol + 1) << runDigit++;
                continue;
            }
            if (run > 0) {
                append(recent[0] & 0xff, run);
                run = 0;
                runDigit = 0;
            }
            if (symbol == endSymbol) {
                return true;
            }
            append(moveToFront(recent, symbol - 1) & 0xff, 1);
        }
        return false;
    }

    private int readSymbol(Bzip2Code code) throws IOException {
        if (bitCount < Bzip2Code.LONGEST) {
            refill();
        }
        int next = (int) (bits >>> (bitCount - Bzip2Code.LONGEST)) & ((1 << Bzip2Code.LONGEST) - 1);
        int entry = code.quick[next >>> (Bzip2Code.LONGEST - Bzip2Code.QUICK_BITS)];
        if (entry == 0) {
            entry = code.slow(next);
        }
        bitCount -= entry & ((1 << Bzip2Code.LENGTH_BITS) - 1);
        return entry >>> Bzip2Code.LENGTH_BITS;
    }

    /** Each entry notes its byte and how many equal ones came before it. */
    private void append(int value, int count) throws IOException {
        int end = size + count;
        if (end > LARGEST) {
            throw damaged();
        }
        int entry = counts[value] << 8 | value;
        for (int i = size; i < end; i++, entry += 1 << 8) {
            table[i] = entry;
        }
        counts[value] += count;
        size = end;
    }

    private static byte moveToFront(byte[] order, int place) {
        byte value = order[place];
        System.arraycopy(order, 0, order, 1, place);
        order[0] = value;
        return value;
    }

    private int read(int count) {
        if (bitCount < count) {
            refill();
        }
        bitCount -= count;
        return (int) (bits >>> bitCount) & ((1 << count) - 1);
    }

    private void refill() {
        byte[] in = input;
        int at = position;
        int word = in[at] << 24 | (in[at + 1] & 0xff) << 16 | (in[at + 2] & 0xff) << 8 | (in[at + 3] & 0xff);
        bits = bits << 32 | (word & 0xffffffffL);
        bitCount += 32;
        position = at + 4;
    }

    private void requireInput() throws EOFException {
        if (position * 8 - bitCount > endBit) {
            throw new EOFException("its bzip2 data is cut off");
        }
    }
}
