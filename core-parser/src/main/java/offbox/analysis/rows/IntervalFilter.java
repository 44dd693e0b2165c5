package offbox.analysis.rows;

import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;

/** Tests the rows of one table of intervals. One is in the time range if any of it is, and is as long as is known. */
public final class IntervalFilter {
    private final RowFilter filter;
    private final IntervalTable table;
    private final LabelTests labels;
    private final DurationRange durations;
    private final boolean atAllTimes;
    private final boolean inSpans;

    IntervalFilter(RowFilter filter, Filter wanted, IntervalTable table) {
        this.filter = filter;
        this.table = table;
        labels = new LabelTests(wanted.labels(), table.labels(), LabelKeys.of(table.kind()));
        durations = wanted.duration(table.kind());
        atAllTimes = wanted.time().isAll();
        inSpans = wanted.withinSpans() && table.kind() != IntervalKind.SPAN;
    }

    public boolean keeps(int row) {
        return (atAllTimes || (table.start(row) < filter.end && inTime(row, row + 1) != 0))
                && ofDurations(row, row + 1) != 0
                && labels.bit(row) != 0
                && filter.passes(table.thread(row), table.cpu(row), table.stack(row)) != 0
                && (!inSpans || isInSpan(row));
    }

    /** All rows that it {@link #keeps}, found by one pass for each filter that is on. */
    RowMask kept() {
        RowMask kept = new RowMask(0, table.firstRowAtOrAfter(filter.end));
        if (!atAllTimes) {
            kept.keep(this::inTime);
        }
        return narrow(kept);
    }

    /** The same for those who test the time themselves. A sum that belongs to no time is in no range. */
    RowMask keptAtAnyTime() {
        RowMask kept = new RowMask(0, table.size());
        if (!atAllTimes) {
            kept.keep(this::placedInTime);
        }
        return narrow(kept);
    }

    private long placedInTime(int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (table.extent(row) != Extent.TOTAL ? 1L : 0) << row;
        }
        return bits;
    }

    private RowMask narrow(RowMask kept) {
        if (!durations.isAll()) {
            kept.keep(this::ofDurations);
        }
        labels.applyTo(kept);
        if (!filter.threads.isOpen()) {
            kept.keep(this::ofThreads);
        }
        if (!filter.cpus.isOpen() || !filter.stacks.isOpen()) {
            kept.keep(this::ofCpusAndStacks);
        }
        if (inSpans) {
            kept.keepEach(this::isInSpan);
        }
        return kept;
    }

    /** The same, for asking about millions of rows. */
    public IdSet keptSet() {
        return kept().asSet(table.size());
    }

    /** In order of start. */
    public SelectedIntervals select() {
        int[] rows = kept().rows();
        return new SelectedIntervals(filter.profile, table, rows, rows.length);
    }

    private boolean isInSpan(int row) {
        return filter.keepsMoment(table.thread(row), table.start(row));
    }

    /** Of rows that start before the end of the range. */
    private long inTime(int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            boolean reaches = table.start(row) >= filter.start || table.end(row) > filter.start;
            bits |= (reaches && table.extent(row) != Extent.TOTAL ? 1L : 0) << row;
        }
        return bits;
    }

    private long ofDurations(int from, int to) {
        long shortest = durations.minNanos();
        long longest = durations.maxNanos();
        long bits = 0;
        for (int row = from; row < to; row++) {
            // Without a branch, which would guess wrong for every other row.
            bits |= (~((table.length(row) - shortest) | (longest - table.length(row))) >>> 63) << row;
        }
        return bits;
    }

    private long ofThreads(int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (long) filter.threads.bit(table.thread(row)) << row;
        }
        return bits;
    }

    private long ofCpusAndStacks(int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (long) (filter.cpus.bit(RowFilter.cpuIndex(table.cpu(row)))
                            & filter.stacks.bit(table.stack(row) + 1))
                    << row;
        }
        return bits;
    }
}
