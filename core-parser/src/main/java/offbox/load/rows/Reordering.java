package offbox.load.rows;

/** Puts columns into one new order. A column that is not needed any more serves as room for the next of its type. */
public final class Reordering {
    private final int[] order;
    private final boolean reuse;
    private final boolean changesNothing;
    private long[] spareLongs = {};
    private int[] spareInts = {};
    private short[] spareShorts = {};

    /** The n-th row of a result is the column's row {@code order[n]}. With {@code reuse}, the columns are given up. */
    public Reordering(int[] order, boolean reuse) {
        this.order = order;
        this.reuse = reuse;
        int row = 0;
        while (row < order.length && order[row] == row) {
            row++;
        }
        changesNothing = reuse && row == order.length;
    }

    public long[] of(long[] column) {
        if (keeps(column.length)) {
            return column;
        }
        long[] moved = spareLongs.length == order.length ? spareLongs : new long[order.length];
        for (int row = 0; row < moved.length; row++) {
            moved[row] = column[order[row]];
        }
        spareLongs = reuse ? column : spareLongs;
        return moved;
    }

    public int[] of(int[] column) {
        if (keeps(column.length)) {
            return column;
        }
        int[] moved = spareInts.length == order.length ? spareInts : new int[order.length];
        for (int row = 0; row < moved.length; row++) {
            moved[row] = column[order[row]];
        }
        spareInts = reuse ? column : spareInts;
        return moved;
    }

    public short[] of(short[] column) {
        if (keeps(column.length)) {
            return column;
        }
        short[] moved = spareShorts.length == order.length ? spareShorts : new short[order.length];
        for (int row = 0; row < moved.length; row++) {
            moved[row] = column[order[row]];
        }
        spareShorts = reuse ? column : spareShorts;
        return moved;
    }

    public byte[] of(byte[] column) {
        if (keeps(column.length)) {
            return column;
        }
        byte[] moved = new byte[order.length];
        for (int row = 0; row < moved.length; row++) {
            moved[row] = column[order[row]];
        }
        return moved;
    }

    /** An empty column stands for one that the recording does not need. */
    private boolean keeps(int length) {
        return length == 0 || (changesNothing && length == order.length);
    }
}
