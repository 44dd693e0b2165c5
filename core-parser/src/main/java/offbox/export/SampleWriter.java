package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.RowFilter;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;
import offbox.export.TableWriter.Column;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.perfdata.tracing.TracepointFormat.Value;
import offbox.profile.Event;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.SyscallTable;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** Every sample that passes a query, with its stack: those of all events, unless the query names one. */
public final class SampleWriter {
    private final Profile profile;
    private final SampleTable samples;
    private final FunctionTable functions;
    private final TopDownTree tree;
    private final RowFilter filter;
    private final int onlyEvent;
    private final boolean onlyDuringCalls;
    private final @Nullable TracepointFormat[] formats;

    private SampleWriter(Analysis analysis) {
        profile = analysis.profile();
        samples = profile.samples();
        functions = analysis.functions();
        tree = analysis.topDownByFrame();
        filter = analysis.analyzer().filter(analysis.query());
        onlyDuringCalls = !analysis.query().filter().syscalls().isAll();
        String event = analysis.query().event();
        onlyEvent = event == null
                ? Measure.NO_EVENT
                : analysis.analyzer().measures().eventNamed(event);
        formats = new TracepointFormat[profile.events().size()];
        for (int index = 0; index < formats.length; index++) {
            String format = profile.events().get(index).format();
            formats[index] = format == null ? null : TracepointFormat.parse(format);
        }
    }

    /** Returns how many samples it wrote. */
    public static int write(Analysis analysis, Format format, long limit, OutputStream out) throws IOException {
        SampleWriter writer = new SampleWriter(analysis);
        int[] rows = writer.rows(limit);
        switch (format) {
            case TEXT -> writer.text(rows, out);
            case JSON -> writer.json(rows, out);
            case CSV -> writer.csv(rows, out);
        }
        return rows.length;
    }

    /** A frame as an object of the "frames" of samples and system calls. */
    public static void writeFrame(JsonGenerator json, FunctionTable functions, StackFrame frame) throws IOException {
        Function function = functions.get(frame.function());
        Binary binary = functions.binary(frame.function());
        boolean unnamed = function.kind() == Function.Kind.UNNAMED && !functions.isStandIn(frame.function());
        json.writeStartObject();
        json.writeStringField("symbol", unnamed ? null : function.fullName());
        json.writeStringField("dso", binary == null ? null : binary.path());
        json.writeStringField(
                "address", hasAddress(functions, frame) ? "0x" + Long.toHexString(frame.address()) : null);
        json.writeBooleanField("inlined", frame.inlined());
        json.writeBooleanField("inferred", frame.inferred());
        json.writeStringField("file", frame.file());
        Json.numberIf(json, "line", frame.line() > 0, frame.line());
        json.writeEndObject();
    }

    /** A frame on one line: "mix (inlined)  shop  src/shop.c:46". */
    public static String describe(FunctionTable functions, StackFrame frame) {
        String binary = functions.binaryName(frame.function());
        return Escape.terminal(functions.get(frame.function()).name()
                + (frame.inlined() ? " (inlined)" : "")
                + (frame.inferred() ? " (inferred)" : "")
                + (binary.isEmpty() ? "" : "  " + binary)
                + (frame.file() == null ? "" : "  " + frame.file() + (frame.line() > 0 ? ":" + frame.line() : "")));
    }

    private static boolean hasAddress(FunctionTable functions, StackFrame frame) {
        return frame.address() != 0
                || (functions.binary(frame.function()) != null && !functions.isStandIn(frame.function()));
    }

    private int[] rows(long limit) {
        int[] rows = new int[(int) Math.min(limit, samples.size())];
        BitSet duringCalls = onlyDuringCalls ? duringKeptCalls() : null;
        int count = 0;
        for (int row = 0; row < samples.size() && count < rows.length; row++) {
            if ((onlyEvent == Measure.NO_EVENT || samples.event(row) == onlyEvent)
                    && filter.keepsSample(row)
                    && (duringCalls == null || duringCalls.get(row))) {
                rows[count++] = row;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    /** The samples that a thread gave from its entry to a system call that passes the filters up to its exit. */
    private BitSet duringKeptCalls() {
        SyscallTable calls = profile.syscalls();
        Map<Integer, Long> endByTask = new HashMap<>();
        BitSet during = new BitSet();
        for (int row = 0, call = 0; row < samples.size(); row++) {
            for (; call < calls.size() && calls.start(call) <= samples.time(row); call++) {
                if (filter.keepsSyscall(call)) {
                    endByTask.put(
                            profile.threads().get(calls.thread(call)).task(), calls.start(call) + calls.span(call));
                }
            }
            Long end = endByTask.get(profile.threads().get(samples.thread(row)).task());
            during.set(row, end != null && samples.time(row) <= end);
        }
        return during;
    }

    private void json(int[] rows, OutputStream out) throws IOException {
        ByteArrayOutputStream scratch = new ByteArrayOutputStream();
        try (JsonGenerator json = Json.generator(out);
                JsonGenerator encoder = Json.generator(scratch)) {
            json.disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
            StackEncoder stacks = new StackEncoder(tree, ",", frame -> {
                scratch.reset();
                writeFrame(encoder, functions, frame);
                encoder.flush();
                return scratch.toByteArray();
            });
            for (int row : rows) {
                jsonHead(json, row);
                json.writeArrayFieldStart("frames");
                json.flush();
                stacks.write(samples.stack(row), out);
                json.writeEndArray();
                Json.endLine(json);
            }
        }
    }

    private void jsonHead(JsonGenerator json, int row) throws IOException {
        RecordedThread thread = profile.threads().get(samples.thread(row));
        json.writeStartObject();
        Json.numberIf(json, "time_ns", hasTime(row), samples.time(row));
        json.writeNumberField("pid", thread.pid());
        json.writeNumberField("tid", thread.tid());
        Json.numberIf(json, "cpu", samples.cpu(row) != SampleTable.NO_CPU, samples.cpu(row));
        json.writeStringField("comm", thread.name());
        json.writeStringField("event", event(row).name());
        json.writeNumberField("period", samples.period(row));
        json.writeStringField("stack", samples.quality(row).label());
        if (formats[samples.event(row)] != null) {
            json.writeObjectFieldStart("fields");
            for (Value field : fields(row)) {
                json.writeFieldName(field.name());
                if (field.isNumber()) {
                    json.writeNumber(field.text());
                } else {
                    json.writeString(field.text());
                }
            }
            json.writeEndObject();
        }
    }

    private void text(int[] rows, OutputStream out) throws IOException {
        StackEncoder stacks = new StackEncoder(tree, "", this::frameLine);
        for (int row : rows) {
            RecordedThread thread = profile.threads().get(samples.thread(row));
            String head =
                    (hasTime(row) ? Units.fixed((samples.time(row) - profile.startNanos()) / 1e9, 6) + " s  " : "")
                            + thread.name() + " " + thread.pid() + "/" + thread.tid()
                            + (samples.cpu(row) == SampleTable.NO_CPU ? "" : "  CPU " + samples.cpu(row))
                            + "  " + event(row).name() + " " + samples.period(row) + "  "
                            + samples.quality(row).label()
                            + "  " + fieldText(row);
            out.write((Escape.terminal(head.stripTrailing()) + "\n").getBytes(UTF_8));
            stacks.write(samples.stack(row), out);
            out.write('\n');
        }
    }

    private byte[] frameLine(StackFrame frame) {
        String address = hasAddress(functions, frame) ? Long.toHexString(frame.address()) : "";
        return (" ".repeat(18 - address.length()) + address + "  " + describe(functions, frame) + "\n").getBytes(UTF_8);
    }

    private void csv(int[] rows, OutputStream out) throws IOException {
        List<Column> columns = new ArrayList<>();
        for (String name :
                List.of("time_ns", "pid", "tid", "cpu", "comm", "event", "period", "stack", "fields", "frames")) {
            columns.add(Column.left(name));
        }
        ByteArrayOutputStream names = new ByteArrayOutputStream();
        StackEncoder stacks = new StackEncoder(
                tree,
                ";",
                frame -> Escape.folded(functions.get(frame.function()).fullName())
                        .getBytes(UTF_8));
        try (TableWriter table = TableWriter.of(Format.CSV, out, columns)) {
            for (int row : rows) {
                RecordedThread thread = profile.threads().get(samples.thread(row));
                names.reset();
                stacks.write(samples.stack(row), names);
                table.numberIf(hasTime(row), samples.time(row))
                        .number(thread.pid())
                        .number(thread.tid());
                table.numberIf(samples.cpu(row) != SampleTable.NO_CPU, samples.cpu(row));
                table.text(thread.name()).text(event(row).name()).number(samples.period(row));
                table.text(samples.quality(row).label())
                        .text(fieldText(row))
                        .text(names.toString(UTF_8))
                        .endRow();
            }
        }
    }

    private List<Value> fields(int row) {
        TracepointFormat format = formats[samples.event(row)];
        return format == null
                ? List.of()
                : format.decode(samples.payload(row).withOrder(profile.info().byteOrder()));
    }

    private String fieldText(int row) {
        StringJoiner text = new StringJoiner(" ");
        for (Value field : fields(row)) {
            text.add(field.name() + "=" + field.text());
        }
        return text.toString();
    }

    private Event event(int row) {
        return profile.events().get(samples.event(row));
    }

    private boolean hasTime(int row) {
        return event(row).kind() != Event.Kind.FOLDED;
    }
}
