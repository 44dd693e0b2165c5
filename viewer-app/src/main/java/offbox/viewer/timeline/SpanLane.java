package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.BitSet;

/** The calls or waits of one thread, a pixel at a time. Where several share a pixel the longest shows. */
final class SpanLane {
    static final int EMPTY = -1;

    private static final int REACH_PIXELS = 3;

    final TimeAxis axis;
    private final double pixelsPerNano;
    private final int[] rows;
    private final long[] weights;
    private final BitSet marked = new BitSet();

    SpanLane(TimeAxis axis) {
        this.axis = axis;
        rows = new int[(int) Math.ceil(axis.width())];
        weights = new long[rows.length];
        pixelsPerNano = 1 / axis.nanosPerPixel();
        Arrays.fill(rows, EMPTY);
        Arrays.fill(weights, Long.MIN_VALUE);
    }

    /**
     * @param kept it passes the filter, and so hides even longer ones that do not
     * @param mark its pixels are marked, even where it is hidden
     */
    void add(int row, long start, long nanos, boolean kept, boolean mark) {
        int first = Math.max(0, Math.min(rows.length - 1, pixelAt(start)));
        int end = Math.max(first + 1, Math.min(rows.length, pixelAt(start + nanos)));
        long weight = kept ? nanos : -1;
        for (int pixel = first; pixel < end; pixel++) {
            if (weight > weights[pixel]) {
                rows[pixel] = row;
                weights[pixel] = weight;
            }
        }
        if (mark) {
            marked.set(first, end);
        }
    }

    private int pixelAt(long time) {
        return (int) ((double) (time - axis.from()) * pixelsPerNano);
    }

    int width() {
        return rows.length;
    }

    int row(int pixel) {
        return rows[pixel];
    }

    boolean isKept(int pixel) {
        return weights[pixel] >= 0;
    }

    /** Not to be changed. */
    BitSet marked() {
        return marked;
    }

    /** The first pixel after this one that shows something else. */
    int endOfRun(int pixel) {
        int end = pixel + 1;
        while (end < rows.length && rows[end] == rows[pixel]) {
            end++;
        }
        return end;
    }

    /** The row at a time or, if {@code orNear}, within a few pixels of it; else {@link #EMPTY}. */
    int rowAt(long time, boolean orNear) {
        int pixel = (int) Math.floor(axis.x(time));
        for (int step = 0; step <= (orNear ? 2 * REACH_PIXELS : 0); step++) {
            int near = pixel + outwards(step);
            if (near >= 0 && near < rows.length && rows[near] != EMPTY) {
                return rows[near];
            }
        }
        return EMPTY;
    }

    /** 0, -1, 1, -2, 2 and so on. */
    static int outwards(int step) {
        return step % 2 == 0 ? step / 2 : -(step + 1) / 2;
    }
}
