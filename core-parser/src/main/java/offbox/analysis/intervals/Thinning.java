package offbox.analysis.intervals;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalTable;

/**
 * Reduces calls to as many as a chart can show. A call is left out only if a longer one lies in the same cell of the
 * chart's grid, and a failure only for a longer failure, so whatever stands apart stays.
 */
public final class Thinning {
    /** The cell of a call that is not in view. */
    public static final int OUTSIDE = -1;

    private static final int EMPTY = -1;

    private Thinning() {}

    /** The calls that stay, failures last so that they are drawn on top. */
    public static SelectedIntervals thin(SelectedIntervals calls, int cellCount, IntUnaryOperator cellOfRow) {
        IntervalTable table = calls.table();
        int[] longest = new int[2 * cellCount];
        long[] spans = new long[longest.length];
        Arrays.fill(longest, EMPTY);
        for (int index = 0; index < calls.size(); index++) {
            int row = calls.row(index);
            int cell = cellOfRow.applyAsInt(row);
            if (cell != OUTSIDE) {
                int slot = table.failed(row) ? cellCount + cell : cell;
                if (longest[slot] == EMPTY || table.length(row) > spans[slot]) {
                    longest[slot] = row;
                    spans[slot] = table.length(row);
                }
            }
        }
        int size = 0;
        for (int row : longest) {
            if (row != EMPTY) {
                longest[size++] = row;
            }
        }
        return calls.withRows(longest, size);
    }
}
