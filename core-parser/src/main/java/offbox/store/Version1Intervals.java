package offbox.store;

import java.util.List;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.WaitReason;

/** Reads the sections CALL and WAIT, in which version 1 kept system calls and waits. */
final class Version1Intervals {
    private static final List<Extent> CALL_EXTENTS =
            List.of(Extent.WHOLE, Extent.EXIT_ONLY, Extent.ENTRY_ONLY, Extent.UNFINISHED);
    private static final List<Extent> WAIT_EXTENTS =
            List.of(Extent.WHOLE, Extent.OPEN_AT_START, Extent.OPEN_AT_END, Extent.TOTAL);
    private static final List<WaitReason> REASONS =
            List.of(WaitReason.SLEEPING, WaitReason.BLOCKED, WaitReason.PREEMPTED, WaitReason.UNKNOWN);
    private static final int COLUMNS = 10;

    private Version1Intervals() {}

    static IntervalTable readSyscalls(ColumnReader table, List<String> texts, int threadCount, int stackCount) {
        int rows = table.count(COLUMNS);
        ColumnReader starts = table.column();
        ColumnReader threads = table.column();
        ColumnReader cpus = table.column();
        ColumnReader names = table.column();
        ColumnReader stacks = table.column();
        ColumnReader extents = table.column();
        ColumnReader lengths = table.column();
        ColumnReader results = table.column();
        ColumnReader errnos = table.column();
        ColumnReader arguments = table.column();
        IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, rows);
        for (int row = 0; row < rows; row++) {
            calls.add(
                    starts.ascending(),
                    threads.index(threadCount),
                    cpus.integer(),
                    names.text(texts),
                    stacks.optionalIndex(stackCount));
            calls.label(LabelKeys.ARGUMENTS).words(row, arguments.numbers());
            Extent extent = extents.code(CALL_EXTENTS);
            calls.end(row, extent, lengths.number());
            long result = results.number();
            if (extent == Extent.WHOLE || extent == Extent.EXIT_ONLY) {
                calls.label(LabelKeys.RESULT).number(row, result);
            }
            calls.label(LabelKeys.ERRNO).text(row, errnos.optionalText(texts));
        }
        return calls.build();
    }

    static IntervalTable readWaits(ColumnReader table, int threadCount, int stackCount) {
        int rows = table.count(COLUMNS);
        ColumnReader starts = table.column();
        ColumnReader lengths = table.column();
        ColumnReader threads = table.column();
        ColumnReader cpus = table.column();
        ColumnReader reasons = table.column();
        ColumnReader extents = table.column();
        ColumnReader stacks = table.column();
        ColumnReader wakers = table.column();
        ColumnReader delays = table.column();
        ColumnReader nextCpus = table.column();
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, rows);
        for (int row = 0; row < rows; row++) {
            waits.add(
                    starts.ascending(),
                    threads.index(threadCount),
                    cpus.integer(),
                    reasons.code(REASONS).label(),
                    stacks.optionalIndex(stackCount));
            waits.end(row, extents.code(WAIT_EXTENTS), lengths.number());
            waits.label(LabelKeys.WAKER).code(row, wakers.optionalIndex(threadCount));
            waits.label(LabelKeys.NEXT_CPU).code(row, Math.max(LabelColumn.NONE, (short) nextCpus.integer()));
            long delay = delays.number();
            if (delay != -1) {
                waits.label(LabelKeys.RUN_QUEUE).number(row, delay);
            }
        }
        return waits.build();
    }
}
