package offbox.export.listing;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import offbox.analysis.causes.TargetSummary;
import offbox.analysis.rows.SelectedIntervals;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.text.Units;

/** A row for each file or socket, with the time spent on it and the bytes moved. */
public final class TargetWriter {
    private TargetWriter() {}

    public static void write(SelectedIntervals calls, Format format, OutputStream out) throws IOException {
        boolean forPeople = format == Format.TEXT;
        List<TableWriter.Column> columns = new ArrayList<>();
        for (String name : List.of(
                "calls",
                forPeople ? "total" : "total_ns",
                forPeople ? "max" : "max_ns",
                "bytes_read",
                "bytes_written")) {
            columns.add(TableWriter.Column.right(name));
        }
        columns.add(TableWriter.Column.left("target"));
        try (TableWriter table = TableWriter.of(format, out, columns)) {
            for (TargetSummary target : TargetSummary.of(calls)) {
                table.number(target.count());
                if (forPeople) {
                    table.text(Units.duration(target.total())).text(Units.duration(target.max()));
                } else {
                    table.number(target.total()).number(target.max());
                }
                table.number(target.bytesRead())
                        .number(target.bytesWritten())
                        .text(target.target())
                        .endRow();
            }
        }
    }
}
