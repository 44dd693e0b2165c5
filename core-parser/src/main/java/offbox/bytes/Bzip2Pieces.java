package offbox.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a bzip2 file before each of the 48-bit marks that start a block or end a stream. Blocks state no length and
 * start at any bit, so looking for the marks is the only way to hand them out before they are decoded.
 */
final class Bzip2Pieces {
    static final int MARK_BITS = 48;

    /** Lets a decoder read ahead of a piece's last bit without a test. */
    static final int PADDING = 256;

    private static final long BLOCK_MARK = 0x314159265359L;
    private static final long END_MARK = 0x177245385090L;
    private static final long MARK_MASK = (1L << MARK_BITS) - 1;

    /** 900,000 symbols of 20 bits, and the tables. */
    private static final int LONGEST_PIECE = 2_400_000;

    /** The bits from {@code firstBit} to {@code endBit} of {@code bytes}; they start with a mark. */
    static final class Piece {
        final byte[] bytes;
        final int firstBit;
        final int endBit;
        final boolean endsStream;

        private Piece(byte[] bytes, int firstBit, int endBit, boolean endsStream) {
            this.bytes = bytes;
            this.firstBit = firstBit;
            this.endBit = endBit;
            this.endsStream = endsStream;
        }

        /** The 32 bits after the mark: the checksum of the block, or of the whole stream. */
        int checksum() {
            long bits = 0;
            for (int i = 0; i < 5; i++) {
                bits = bits << 8 | (bytes[MARK_BITS / 8 + i] & 0xff);
            }
            return (int) (bits >>> (8 - firstBit));
        }

        /** Undoes a cut at bits that only looked like a mark. */
        Piece followedBy(Piece next) {
            int kept = endBit / 8;
            byte[] joined = Arrays.copyOf(bytes, kept + next.bytes.length);
            System.arraycopy(next.bytes, 0, joined, kept, next.bytes.length);
            return new Piece(joined, firstBit, kept * 8 + next.endBit, endsStream);
        }
    }

    private final InputStream in;

    /** Whether two bytes can be the middle of a mark, at any of the eight shifts: one test rules out most places. */
    private final boolean[] middles = new boolean[1 << 16];

    private byte[] buffer = new byte[1 << 18];
    private int filled;
    private int scanned;
    private long window;
    private int firstBit = -1;
    private boolean endsStream;
    private boolean exhausted;

    Bzip2Pieces(InputStream in) {
        this.in = in;
        for (int shift = 0; shift < 8; shift++) {
            middles[(int) (BLOCK_MARK << shift >>> 16) & 0xffff] = true;
            middles[(int) (END_MARK << shift >>> 16) & 0xffff] = true;
        }
    }

    /** Null after the last. */
    @Nullable
    Piece next() throws IOException {
        while (!exhausted) {
            if (scanned == filled && !fill()) {
                exhausted = true;
                return firstBit < 0 ? null : cut(filled * 8);
            }
            int mark = scan(Math.min(filled, scanned + 4096));
            if (mark >= 0) {
                Piece piece = firstBit < 0 ? null : cut(mark);
                startAt(mark);
                if (piece != null) {
                    return piece;
                }
            }
        }
        return null;
    }

    /** The bit at which the next mark before byte {@code end} starts, or -1. */
    private int scan(int end) {
        long bits = window;
        int position = scanned;
        int shift = -1;
        while (position < end && shift < 0) {
            bits = bits << 8 | (buffer[position++] & 0xff);
            shift = middles[(int) (bits >>> 16) & 0xffff] ? shiftOfMark(bits) : -1;
        }
        window = bits;
        scanned = position;
        return shift < 0 ? -1 : position * 8 - shift - MARK_BITS;
    }

    private static int shiftOfMark(long bits) {
        for (int shift = 7; shift >= 0; shift--) {
            long candidate = (bits >>> shift) & MARK_MASK;
            if (candidate == BLOCK_MARK || candidate == END_MARK) {
                return shift;
            }
        }
        return -1;
    }

    private Piece cut(int endBit) {
        byte[] bytes = new byte[(endBit + 7) / 8 + PADDING];
        System.arraycopy(buffer, 0, bytes, 0, (endBit + 7) / 8);
        return new Piece(bytes, firstBit, endBit, endsStream);
    }

    private void startAt(int mark) {
        endsStream = ((window >>> (scanned * 8 - mark - MARK_BITS)) & MARK_MASK) == END_MARK;
        int dropped = mark / 8;
        System.arraycopy(buffer, dropped, buffer, 0, filled - dropped);
        filled -= dropped;
        scanned -= dropped;
        firstBit = mark % 8;
    }

    /** False at the end of the file, or where no mark has come for longer than any block can be. */
    private boolean fill() throws IOException {
        if (filled > LONGEST_PIECE) {
            return false;
        }
        if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        int count = in.read(buffer, filled, Math.min(buffer.length - filled, 1 << 14));
        filled += Math.max(count, 0);
        return count >= 0;
    }
}
