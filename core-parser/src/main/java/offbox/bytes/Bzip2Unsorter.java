package offbox.bytes;

import java.util.Arrays;

/**
 * Undoes the Burrows-Wheeler sort of a block. Each row names the row of the byte before its own, so the text is one
 * long chain of cache misses. The chain is cut at every 1024th row, and several lanes walk pieces side by side, which
 * lets the processor wait for their misses at once; then the pieces are put in order.
 */
final class Bzip2Unsorter {
    private static final int LANES = 8;
    private static final int CUT_BITS = 10;
    private static final int CUT_MASK = (1 << CUT_BITS) - 1;
    private static final int STEPS_PER_CALL = 32;
    private static final int IDLE = -1;

    private final int[] table;
    private final int size;
    private final int origin;
    private final int[] firstRows = new int[256];

    // By piece: where in the trail it starts and ends, and the piece that comes before it in the text.
    private final int[] starts;
    private final int[] ends;
    private final int[] predecessors;

    private final int[] rowOfLane = new int[LANES];
    private final int[] pieceOfLane = new int[LANES];

    /** The bytes that the lanes met, a step of all lanes after another. */
    private byte[] trail;

    private int nextPiece;
    private int finishedPieces;

    /** Each entry of {@code table} holds a byte of the sorted block, below the number of equal bytes before it. */
    Bzip2Unsorter(int[] table, int size, int[] counts, int origin) {
        this.table = table;
        this.size = size;
        this.origin = origin;
        for (int value = 1; value < firstRows.length; value++) {
            firstRows[value] = firstRows[value - 1] + counts[value - 1];
        }
        int pieces = ((size - 1) >> CUT_BITS) + 1;
        starts = new int[pieces];
        ends = new int[pieces];
        predecessors = new int[pieces];
        trail = new byte[size + size / 8 + LANES * STEPS_PER_CALL];
    }

    byte[] unsort() {
        for (int lane = 0; lane < LANES; lane++) {
            startPiece(lane, lane);
        }
        for (int place = 0; finishedPieces < starts.length; place += LANES * STEPS_PER_CALL) {
            if (place + LANES * STEPS_PER_CALL > trail.length) {
                trail = Arrays.copyOf(trail, 2 * trail.length);
            }
            walk(place, place + LANES * STEPS_PER_CALL);
        }
        byte[] text = new byte[size];
        int end = size;
        // The origin's row holds the last byte. From there to the first cut, the chain is walked alone.
        int row = origin;
        for (; end > 0 && (row & CUT_MASK) != 0; row = rowBefore(table[row])) {
            text[--end] = (byte) table[row];
        }
        for (int piece = row >> CUT_BITS; end > 0; piece = predecessors[piece]) {
            end = copy(piece, text, end);
        }
        return text;
    }

    private void walk(int from, int to) {
        for (int place = from; place < to; place++) {
            int lane = place & (LANES - 1);
            int row = rowOfLane[lane];
            if (row != IDLE) {
                int entry = table[row];
                trail[place] = (byte) entry;
                row = rowBefore(entry);
                rowOfLane[lane] = row;
                if ((row & CUT_MASK) == 0) {
                    finishPiece(lane, place + LANES);
                }
            }
        }
    }

    private int rowBefore(int entry) {
        return firstRows[entry & 0xff] + (entry >>> 8);
    }

    private void finishPiece(int lane, int place) {
        ends[pieceOfLane[lane]] = place;
        predecessors[pieceOfLane[lane]] = rowOfLane[lane] >> CUT_BITS;
        finishedPieces++;
        startPiece(lane, place);
    }

    private void startPiece(int lane, int place) {
        if (nextPiece == starts.length) {
            rowOfLane[lane] = IDLE;
            return;
        }
        starts[nextPiece] = place;
        pieceOfLane[lane] = nextPiece;
        rowOfLane[lane] = nextPiece++ << CUT_BITS;
    }

    private int copy(int piece, byte[] text, int textEnd) {
        int end = textEnd;
        for (int place = starts[piece]; place < ends[piece] && end > 0; place += LANES) {
            text[--end] = trail[place];
        }
        return end;
    }
}
