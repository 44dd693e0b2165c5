package offbox.export.intervals;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import offbox.analysis.Analysis;
import offbox.analysis.intervals.Intervals;
import offbox.analysis.intervals.SyscallText;
import offbox.arch.syscalls.ArgumentDecoder;
import offbox.export.Format;
import offbox.export.Json;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.SyscallTable;
import offbox.profile.SyscallTable.Extent;

/** Every system call that passes a query, in order of start. */
public final class SyscallWriter {
    private final Profile profile;
    private final SyscallTable table;
    private final Intervals calls;
    private final SyscallText text;
    private final Backtraces backtraces;

    private SyscallWriter(Analysis analysis, boolean stacks) {
        profile = analysis.profile();
        table = profile.syscalls();
        calls = Intervals.select(analysis.analyzer(), analysis.query());
        text = new SyscallText(profile);
        backtraces = new Backtraces(analysis, stacks);
    }

    public static void write(Analysis analysis, boolean stacks, Format format, OutputStream out) throws IOException {
        SyscallWriter writer = new SyscallWriter(analysis, stacks);
        switch (format) {
            case TEXT -> writer.text(out);
            case JSON -> writer.json(out);
            case CSV -> writer.csv(out);
        }
    }

    private void text(OutputStream out) throws IOException {
        IntervalLines.writeHeadings(out, "call");
        for (int index = 0; index < calls.size(); index++) {
            int row = calls.row(index);
            String remark = text.remark(row);
            String line = IntervalLines.columns(
                    IntervalLines.seconds(profile, table.start(row)),
                    text.duration(row),
                    IntervalLines.thread(profile, table.thread(row)),
                    remark.isEmpty() ? text.call(row) : text.call(row) + " <" + remark + ">");
            backtraces.writeText(out, line, table.stack(row));
        }
    }

    private void json(OutputStream out) throws IOException {
        try (JsonGenerator json = Json.generator(out)) {
            for (int index = 0; index < calls.size(); index++) {
                writeJson(json, calls.row(index));
            }
        }
    }

    private void writeJson(JsonGenerator json, int row) throws IOException {
        RecordedThread thread = profile.threads().get(table.thread(row));
        json.writeStartObject();
        json.writeNumberField("start_ns", table.start(row));
        Json.numberIf(json, "duration_ns", table.extent(row) == Extent.WHOLE, table.span(row));
        json.writeNumberField("pid", thread.pid());
        json.writeNumberField("tid", thread.tid());
        Json.numberIf(json, "cpu", table.cpu(row) != SampleTable.NO_CPU, table.cpu(row));
        json.writeStringField("comm", thread.name());
        json.writeStringField("name", table.name(row));
        json.writeArrayFieldStart("args");
        for (int argument = 0; argument < table.argumentCount(row); argument++) {
            json.writeString(ArgumentDecoder.hex(table.argument(row, argument)));
        }
        json.writeEndArray();
        json.writeStringField("decoded_args", table.extent(row) == Extent.EXIT_ONLY ? null : text.arguments(row));
        Json.numberIf(json, "result", table.hasResult(row), table.result(row));
        json.writeStringField("errno", table.errno(row));
        Json.numberIf(json, "unfinished_after_ns", table.extent(row) == Extent.UNFINISHED, table.span(row));
        backtraces.writeJson(json, table.stack(row));
        Json.endLine(json);
    }

    private void csv(OutputStream out) throws IOException {
        List<Column> columns = Stream.of(
                        "start_ns",
                        "duration_ns",
                        "pid",
                        "tid",
                        "cpu",
                        "comm",
                        "name",
                        "decoded_args",
                        "result",
                        "errno",
                        "unfinished_after_ns",
                        "frames")
                .map(Column::left)
                .toList();
        try (TableWriter csv = TableWriter.of(Format.CSV, out, columns)) {
            for (int index = 0; index < calls.size(); index++) {
                int row = calls.row(index);
                RecordedThread thread = profile.threads().get(table.thread(row));
                csv.number(table.start(row)).numberIf(table.extent(row) == Extent.WHOLE, table.span(row));
                csv.number(thread.pid()).number(thread.tid());
                csv.numberIf(table.cpu(row) != SampleTable.NO_CPU, table.cpu(row));
                csv.text(thread.name()).text(table.name(row));
                csv.text(table.extent(row) == Extent.EXIT_ONLY ? null : text.arguments(row));
                csv.numberIf(table.hasResult(row), table.result(row)).text(table.errno(row));
                csv.numberIf(table.extent(row) == Extent.UNFINISHED, table.span(row));
                csv.text(backtraces.names(table.stack(row))).endRow();
            }
        }
    }
}
