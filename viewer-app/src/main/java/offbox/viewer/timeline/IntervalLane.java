package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The intervals of one kind in one thread, a pixel at a time. Where several share a pixel the longest shows. */
final class IntervalLane {
    static final int EMPTY = -1;
    static final int FILTERED_OUT = -1;

    private static final int REACH_PIXELS = 3;
    private static final int WIDEST_SLIVER = 3;

    /** An interval that is wider than a sliver, from one pixel up to but not including another. */
    record Box(int row, int from, int to, Shade shade) {}

    interface Shader {
        Shade shadeOf(int row, boolean kept);
    }

    final TimeAxis axis;

    private final int[] rows;
    private final long[] weights;
    private final @Nullable Shade[] slivers;
    private final List<Box> boxes = new ArrayList<>();
    private final BitSet marked = new BitSet();
    private boolean hasSlivers;

    IntervalLane(TimeAxis axis) {
        this.axis = axis;
        rows = new int[(int) Math.ceil(axis.width())];
        weights = new long[rows.length];
        slivers = new Shade[rows.length];

        Arrays.fill(rows, EMPTY);
        Arrays.fill(weights, Long.MIN_VALUE);
    }

    /**
     * @param weight its length if it passes the filter, and else {@link #FILTERED_OUT}, so that any other hides it
     * @param mark its pixels are marked, even where it is hidden
     */
    void add(int row, int first, int end, long weight, boolean mark) {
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

    /** After the last {@link #add}. */
    void finish(Shader shader) {
        for (int pixel = 0, end; pixel < rows.length; pixel = end) {
            end = endOfRun(pixel);
            if (rows[pixel] != EMPTY) {
                Shade shade = shader.shadeOf(rows[pixel], weights[pixel] != FILTERED_OUT);
                if (end - pixel > WIDEST_SLIVER) {
                    boxes.add(new Box(rows[pixel], pixel, end, shade));
                } else {
                    Arrays.fill(slivers, pixel, end, shade);
                    hasSlivers = true;
                }
            }
        }
    }

    List<Box> boxes() {
        return boxes;
    }

    boolean hasSlivers() {
        return hasSlivers;
    }

    /** Null where no sliver is, and outside the lane. */
    @Nullable
    Shade sliverAt(int pixel) {
        return pixel >= 0 && pixel < slivers.length ? slivers[pixel] : null;
    }

    /** Not to be changed. */
    BitSet marked() {
        return marked;
    }

    /** The first pixel after this one that shows something else. */
    private int endOfRun(int pixel) {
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
