package offbox.viewer.heatmap;

import java.util.List;
import offbox.analysis.query.TimeRange;

/** Time cut into cells: down a column, and then on at the top of the next. Times count from the recording's start. */
record HeatGrid(long start, long columnNanos, int columns, int rows) {
    private static final long MILLISECOND = 1_000_000;
    private static final long SECOND = 1000 * MILLISECOND;
    private static final List<Long> COLUMN_LENGTHS = List.of(
            MILLISECOND / 10,
            MILLISECOND,
            10 * MILLISECOND,
            100 * MILLISECOND,
            SECOND,
            10 * SECOND,
            100 * SECOND,
            1000 * SECOND,
            10_000 * SECOND);
    private static final int FEWEST_COLUMNS = 4;
    private static final int MOST_COLUMNS = 400;

    /** @param wanted a column's length; where it does not suit the range, the nearest that does is taken */
    static HeatGrid of(long from, long to, long wanted, int rows) {
        List<Long> suitable = columnLengths(to - from);
        long length = Math.max(suitable.get(0), Math.min(suitable.get(suitable.size() - 1), wanted));
        long start = from / length * length;
        return new HeatGrid(start, length, (int) ((to - 1 - start) / length) + 1, rows);
    }

    /** The lengths that cut a range into a useful number of columns, ascending. Never empty. */
    static List<Long> columnLengths(long nanos) {
        List<Long> suitable = COLUMN_LENGTHS.stream()
                .filter(length -> nanos / length < MOST_COLUMNS && nanos > (FEWEST_COLUMNS - 1) * length)
                .toList();
        if (!suitable.isEmpty()) {
            return suitable;
        }
        return List.of(nanos < SECOND ? COLUMN_LENGTHS.get(0) : (nanos / MOST_COLUMNS / SECOND + 1) * SECOND);
    }

    int cells() {
        return columns * rows;
    }

    long cellNanos() {
        return columnNanos / rows;
    }

    long time(int cell) {
        return start + cell * cellNanos();
    }

    /** From one cell to another, in either order, with both. */
    TimeRange range(int one, int other) {
        return new TimeRange(time(Math.min(one, other)), time(Math.max(one, other) + 1));
    }

    /** The first cell that a range touches, from 0 to {@link #cells()}. */
    int firstCell(TimeRange range) {
        return (int) ((clamp(range.fromNanos()) - start) / cellNanos());
    }

    /** The cell after the last that a range touches. */
    int endCell(TimeRange range) {
        return (int) ((clamp(range.toNanos()) - start + cellNanos() - 1) / cellNanos());
    }

    private long clamp(long time) {
        return Math.max(start, Math.min(time(cells()), time));
    }
}
