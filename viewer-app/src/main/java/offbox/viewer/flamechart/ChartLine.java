package offbox.viewer.flamechart;

import java.util.Arrays;
import java.util.BitSet;
import offbox.profile.IntervalTable;
import org.jspecify.annotations.Nullable;

/** What one line of the chart shows at each pixel: a frame, a span or a system call. */
final class ChartLine {
    static final int EMPTY = -1;

    /** Pixels from one up to but not including another, which show the same thing. */
    record Run(int from, int to) {
        int width() {
            return to - from;
        }
    }

    final ChartLayout.Section section;

    /** Null for a line of frames. */
    final @Nullable IntervalTable lane;

    /** Nodes of the tree, or rows of the lane. */
    final int[] ids;

    /** The pixels at which another box begins although the id stays, as between two waits in one place. */
    final BitSet breaks = new BitSet();

    ChartLine(ChartLayout.Section section, @Nullable IntervalTable lane, int width) {
        this.section = section;
        this.lane = lane;
        ids = new int[width];
        Arrays.fill(ids, EMPTY);
    }

    Run runAt(int pixel) {
        int from = pixel;
        while (from > 0 && !beginsAt(from)) {
            from--;
        }
        return new Run(from, endOfRun(pixel));
    }

    int endOfRun(int pixel) {
        int end = pixel + 1;
        while (end < ids.length && !beginsAt(end)) {
            end++;
        }
        return end;
    }

    private boolean beginsAt(int pixel) {
        return ids[pixel] != ids[pixel - 1] || breaks.get(pixel);
    }
}
