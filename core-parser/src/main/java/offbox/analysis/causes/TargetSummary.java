package offbox.analysis.causes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import offbox.analysis.intervals.IntervalStatistics;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;

/**
 * The system calls, or the waits, on one file or socket. Times are in nanoseconds. Waits move no bytes.
 *
 * @param longest the row of the longest
 */
public record TargetSummary(
        String target, int count, long total, long max, int longest, long bytesRead, long bytesWritten) {
    private static final Set<String> READS = Set.of(
            "read",
            "pread64",
            "readv",
            "preadv",
            "preadv2",
            "recv",
            "recvfrom",
            "recvmsg",
            "splice",
            "copy_file_range");
    private static final Set<String> WRITES = Set.of(
            "write",
            "pwrite64",
            "writev",
            "pwritev",
            "pwritev2",
            "send",
            "sendto",
            "sendmsg",
            "sendfile",
            "sendfile64");
    /** The largest total first. Rows without a target are left out. */
    public static List<TargetSummary> of(SelectedIntervals rows) {
        IntervalTable table = rows.table();
        LabelColumn targets = table.label(LabelKeys.TARGET);
        LabelColumn results = table.label(LabelKeys.RESULT);
        Map<String, long[]> bytes = new HashMap<>();
        int[] targeted = new int[rows.size()];
        int count = 0;
        for (int index = 0; index < rows.size(); index++) {
            int row = rows.row(index);
            String target = targets.text(row);
            if (target != null) {
                targeted[count++] = row;
                long[] moved = bytes.computeIfAbsent(target, key -> new long[2]);
                long result = Math.max(0, results.number(row));
                moved[0] += READS.contains(table.name(row)) ? result : 0;
                moved[1] += WRITES.contains(table.name(row)) ? result : 0;
            }
        }
        List<TargetSummary> summaries = new ArrayList<>();
        for (IntervalStatistics each : IntervalStatistics.by(
                rows.withRows(targeted, count), targets::code, targets.texts().size(), targets.texts()::get)) {
            long[] moved = Objects.requireNonNull(bytes.get(each.name()));
            summaries.add(new TargetSummary(
                    each.name(),
                    each.calls(),
                    each.total(),
                    Math.max(0, each.max()),
                    each.slowest(),
                    moved[0],
                    moved[1]));
        }
        return summaries;
    }
}
