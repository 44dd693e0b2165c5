package offbox.export.listing;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import offbox.analysis.intervals.IntervalStatistics;
import offbox.analysis.rows.SelectedIntervals;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.profile.IntervalTable;
import offbox.profile.RecordedThread;
import offbox.text.Units;

/** A row of statistics for each name of interval, or for each thread's use of one. */
public final class IntervalSummary {
    private IntervalSummary() {}

    public static void write(SelectedIntervals calls, boolean byThread, Format format, OutputStream out)
            throws IOException {
        boolean forPeople = format == Format.TEXT;
        try (TableWriter table = TableWriter.of(format, out, columns(byThread, forPeople))) {
            for (IntervalStatistics row : IntervalStatistics.of(calls, byThread)) {
                if (byThread) {
                    RecordedThread thread = calls.profile().threads().get(row.thread());
                    table.number(thread.pid()).number(thread.tid()).text(thread.name());
                }
                table.text(row.name()).number(row.calls()).number(row.errors());
                for (long nanos : new long[] {row.total(), row.min(), row.median(), row.p99(), row.max()}) {
                    boolean known = nanos != IntervalTable.NO_DURATION;
                    if (forPeople) {
                        table.text(known && row.timed() > 0 ? Units.duration(nanos) : "-");
                    } else {
                        table.numberIf(known, nanos);
                    }
                }
                table.endRow();
            }
        }
    }

    private static List<Column> columns(boolean byThread, boolean forPeople) {
        List<Column> columns = new ArrayList<>();
        if (byThread) {
            columns.addAll(List.of(Column.right("pid"), Column.right("tid"), Column.left("comm")));
        }
        columns.addAll(List.of(Column.left("name"), Column.right("calls"), Column.right("errors")));
        for (String time : forPeople
                ? List.of("total", "min", "median", "p99", "max")
                : List.of("total_ns", "min_ns", "p50_ns", "p99_ns", "max_ns")) {
            columns.add(Column.right(time));
        }
        return columns;
    }
}
