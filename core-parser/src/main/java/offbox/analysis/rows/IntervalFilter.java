package offbox.analysis.rows;

import offbox.analysis.query.Filter;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.tasks.Cancellation;

/** Tests the rows of one table of intervals. One is in the time range if any of it is, and is as long as is known. */
public final class IntervalFilter {
    private final RowFilter filter;
    private final IntervalTable table;
    private final LabelTests labels;
    private final long shortest;
    private final long longest;
    private final int atAllTimes;
    private final boolean inSpans;
    private final boolean keepsAll;

    IntervalFilter(RowFilter filter, Filter wanted, IntervalTable table) {
        this.filter = filter;
        this.table = table;
        labels = new LabelTests(wanted.labels(), table.labels(), LabelKeys.of(table.kind()));
        shortest = wanted.duration(table.kind()).minNanos();
        longest = wanted.duration(table.kind()).maxNanos();
        atAllTimes = wanted.time().isAll() ? 1 : 0;
        inSpans = wanted.withinSpans() && table.kind() != IntervalKind.SPAN;
        keepsAll = wanted.time().isAll()
                && shortest <= 0
                && longest == Long.MAX_VALUE
                && labels.isOpen()
                && filter.threads.isOpen()
                && filter.cpus.isOpen()
                && filter.stacks.isOpen();
    }

    public boolean keeps(int row) {
        return bit(row) != 0 && (!inSpans || filter.keepsMoment(table.thread(row), table.start(row)));
    }

    /** In order of start. */
    public SelectedIntervals select() {
        int[] rows = new int[table.firstRowAtOrAfter(filter.end)];
        int size = keepsAll ? all(rows) : those(rows);
        return new SelectedIntervals(filter.profile, table, rows, inSpans ? keepInSpans(rows, size) : size);
    }

    private static int all(int[] rows) {
        for (int row = 0; row < rows.length; row++) {
            rows[row] = row;
        }
        return rows.length;
    }

    private int those(int[] rows) {
        int size = 0;
        for (int row = 0; row < rows.length; row++) {
            Cancellation.checkAt(row);
            rows[size] = row;
            size += bit(row);
        }
        return size;
    }

    private int keepInSpans(int[] rows, int size) {
        int kept = 0;
        for (int index = 0; index < size; index++) {
            if (filter.keepsMoment(table.thread(rows[index]), table.start(rows[index]))) {
                rows[kept++] = rows[index];
            }
        }
        return kept;
    }

    /** 1 or 0. A branch that no row has taken yet would have the loop compiled again at each new kind of filter. */
    private int bit(int row) {
        long start = table.start(row);
        long length = table.length(row);
        long lastMoment = start + (length - 1) * below(0, length);
        int inTime = table.extent(row) == Extent.TOTAL
                ? atAllTimes
                : below(start, filter.end) & ~below(lastMoment, filter.start);
        return inTime
                & ~(below(length, shortest) | below(longest, length))
                & labels.bit(row)
                & filter.passes(table.thread(row), table.cpu(row), table.stack(row));
    }

    /** 1 if {@code one < other}, else 0: the sign of their difference, put right where that overflows. */
    private static int below(long one, long other) {
        long difference = one - other;
        return (int) ((difference ^ ((one ^ other) & (difference ^ one))) >>> 63);
    }
}
