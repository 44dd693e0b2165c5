package offbox.export.intervals;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.analysis.Analysis;
import offbox.analysis.query.DurationRange;
import offbox.analysis.rows.RowFilter;
import offbox.export.Format;
import offbox.export.Json;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.WaitTable;
import offbox.profile.WaitTable.Extent;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** Every wait that passes a query, in order of start. */
public final class WaitWriter {
    private final Profile profile;
    private final WaitTable waits;
    private final int[] rows;
    private final Backtraces backtraces;

    private WaitWriter(Analysis analysis, DurationRange durations, boolean stacks) {
        profile = analysis.profile();
        waits = profile.waits();
        RowFilter filter = analysis.analyzer().filter(analysis.query());
        rows = IntStream.range(0, waits.size())
                .filter(row -> filter.keepsWait(row) && durations.contains(waits.duration(row)))
                .toArray();
        backtraces = new Backtraces(analysis, stacks);
    }

    public static void write(
            Analysis analysis, DurationRange durations, boolean stacks, Format format, OutputStream out)
            throws IOException {
        WaitWriter writer = new WaitWriter(analysis, durations, stacks);
        switch (format) {
            case TEXT -> writer.text(out);
            case JSON -> writer.json(out);
            case CSV -> writer.csv(out);
        }
    }

    private void text(OutputStream out) throws IOException {
        IntervalLines.writeHeadings(out, "wait");
        for (int row : rows) {
            boolean placed = waits.extent(row) != Extent.TOTAL;
            boolean clipped = placed && waits.extent(row) != Extent.WHOLE;
            String line = IntervalLines.columns(
                    placed ? IntervalLines.seconds(profile, waits.start(row)) : "in total",
                    (clipped ? "≥ " : "") + Units.duration(waits.duration(row)),
                    IntervalLines.thread(profile, waits.thread(row)),
                    story(row));
            backtraces.writeText(out, line, waits.stack(row));
        }
    }

    private String story(int row) {
        StringBuilder story = new StringBuilder(waits.kind(row).label());
        if (waits.waker(row) != WaitTable.NO_WAKER) {
            story.append(", woken by ").append(IntervalLines.thread(profile, waits.waker(row)));
        }
        if (waits.runQueueTime(row) != WaitTable.NO_DELAY && waits.kind(row) != WaitTable.Kind.PREEMPTED) {
            story.append(", ").append(Units.duration(waits.runQueueTime(row))).append(" in the run queue");
        }
        if (waits.migrated(row)) {
            story.append(", from CPU ").append(waits.cpu(row)).append(" to ").append(waits.nextCpu(row));
        }
        return story.toString();
    }

    private void json(OutputStream out) throws IOException {
        try (JsonGenerator json = Json.generator(out)) {
            for (int row : rows) {
                RecordedThread thread = profile.threads().get(waits.thread(row));
                RecordedThread waker = waker(row);
                json.writeStartObject();
                Json.numberIf(json, "start_ns", waits.extent(row) != Extent.TOTAL, waits.start(row));
                json.writeNumberField("duration_ns", waits.duration(row));
                json.writeNumberField("pid", thread.pid());
                json.writeNumberField("tid", thread.tid());
                json.writeStringField("comm", thread.name());
                json.writeStringField("kind", spelling(waits.kind(row)));
                json.writeStringField("extent", spelling(waits.extent(row)));
                Json.numberIf(json, "waker_tid", waker != null, waker == null ? 0 : waker.tid());
                json.writeStringField("waker_comm", waker == null ? null : waker.name());
                Json.numberIf(
                        json, "run_queue_ns", waits.runQueueTime(row) != WaitTable.NO_DELAY, waits.runQueueTime(row));
                Json.numberIf(json, "cpu", waits.cpu(row) != SampleTable.NO_CPU, waits.cpu(row));
                Json.numberIf(json, "next_cpu", waits.nextCpu(row) != SampleTable.NO_CPU, waits.nextCpu(row));
                backtraces.writeJson(json, waits.stack(row));
                Json.endLine(json);
            }
        }
    }

    private void csv(OutputStream out) throws IOException {
        List<Column> columns = Stream.of(
                        "start_ns",
                        "duration_ns",
                        "pid",
                        "tid",
                        "comm",
                        "kind",
                        "extent",
                        "waker_tid",
                        "waker_comm",
                        "run_queue_ns",
                        "cpu",
                        "next_cpu",
                        "frames")
                .map(Column::left)
                .toList();
        try (TableWriter csv = TableWriter.of(Format.CSV, out, columns)) {
            for (int row : rows) {
                RecordedThread thread = profile.threads().get(waits.thread(row));
                RecordedThread waker = waker(row);
                csv.numberIf(waits.extent(row) != Extent.TOTAL, waits.start(row))
                        .number(waits.duration(row));
                csv.number(thread.pid()).number(thread.tid()).text(thread.name());
                csv.text(spelling(waits.kind(row))).text(spelling(waits.extent(row)));
                csv.numberIf(waker != null, waker == null ? 0 : waker.tid()).text(waker == null ? null : waker.name());
                csv.numberIf(waits.runQueueTime(row) != WaitTable.NO_DELAY, waits.runQueueTime(row));
                csv.numberIf(waits.cpu(row) != SampleTable.NO_CPU, waits.cpu(row));
                csv.numberIf(waits.nextCpu(row) != SampleTable.NO_CPU, waits.nextCpu(row));
                csv.text(backtraces.names(waits.stack(row))).endRow();
            }
        }
    }

    private @Nullable RecordedThread waker(int row) {
        return waits.waker(row) == WaitTable.NO_WAKER ? null : profile.threads().get(waits.waker(row));
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
