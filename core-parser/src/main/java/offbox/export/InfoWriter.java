package offbox.export;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import offbox.analysis.findings.Finding;
import offbox.analysis.findings.Findings;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.MyCode;
import offbox.binaries.Binary;
import offbox.bytes.BuildId;
import offbox.diagnostics.Diagnostic;
import offbox.export.InfoSummary.ThreadCount;
import offbox.export.TableWriter.Column;
import offbox.profile.Event;
import offbox.profile.IntervalKind;
import offbox.profile.Notebook;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.StackQuality;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** What was recorded, where and how, and how the search for each binary ended. CSV holds the binaries alone. */
public final class InfoWriter {
    private InfoWriter() {}

    /** The findings speak of {@code myCode}. */
    public static void write(Profile profile, MyCode myCode, Format format, OutputStream out) throws IOException {
        if (format.forPeople()) {
            new InfoText(profile, format, out).write(myCode);
        } else if (format == Format.JSON) {
            json(profile, myCode, out);
        } else {
            csv(profile, out);
        }
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static @Nullable String buildId(Binary binary) {
        BuildId id = binary.recorded().buildId();
        return id == null ? null : id.hex();
    }

    private static void csv(Profile profile, OutputStream out) throws IOException {
        List<Column> columns = List.of(
                Column.left("path"),
                Column.left("build_id"),
                Column.left("status"),
                Column.left("source"),
                Column.left("names"),
                Column.right("self"),
                Column.right("total"));
        InfoSummary summary = new InfoSummary(profile);
        try (TableWriter table = TableWriter.of(Format.CSV, out, columns)) {
            for (int index = 0; index < profile.binaries().size(); index++) {
                Binary binary = profile.binaries().get(index);
                table.text(binary.path()).text(buildId(binary)).text(word(binary.status()));
                table.text(binary.source()).text(word(binary.names()));
                table.number(summary.selfByBinary[index])
                        .number(summary.totalByBinary[index])
                        .endRow();
            }
        }
    }

    private static void json(Profile profile, MyCode myCode, OutputStream out) throws IOException {
        InfoSummary summary = new InfoSummary(profile);
        try (JsonGenerator json = Json.generator(out)) {
            json.writeStartObject();
            machine(json, profile.info());
            json.writeNumberField("duration_ns", profile.endNanos() - profile.startNanos());
            json.writeNumberField("samples", summary.samples);
            json.writeNumberField("lost", profile.info().lost());
            for (IntervalKind kind : IntervalKind.values()) {
                json.writeNumberField(kind.key(), profile.intervals(kind).size());
            }
            strings(json, "costs", summary.costs);
            json.writeNumberField("cost", summary.cost);
            counts(json, profile, summary);
            binaries(json, profile.binaries(), summary);
            diagnostics(json, Flaws.of(profile));
            findings(json, Findings.of(summary.analyzer, myCode));
            notebook(json, profile.notebook());
            Json.endLine(json);
        }
    }

    private static void machine(JsonGenerator json, RecordingInfo info) throws IOException {
        json.writeStringField("arch", info.arch());
        json.writeStringField("byte_order", info.byteOrder().equals(ByteOrder.BIG_ENDIAN) ? "big" : "little");
        json.writeStringField("hostname", info.hostname());
        json.writeStringField("kernel", info.kernelRelease());
        json.writeStringField("perf_version", info.perfVersion());
        json.writeStringField("cpu_model", info.cpuModel());
        Json.numberIf(json, "cpus", info.cpuCount() > 0, info.cpuCount());
        Json.numberIf(json, "memory_bytes", info.memoryBytes() > 0, info.memoryBytes());
        strings(json, "command", info.commandLine());
        json.writeStringField("call_graph", word(info.callGraph()));
    }

    private static void counts(JsonGenerator json, Profile profile, InfoSummary summary) throws IOException {
        json.writeArrayFieldStart("events");
        for (int index = 0; index < summary.byEvent.length; index++) {
            Event event = profile.events().get(index);
            json.writeStartObject();
            json.writeStringField("name", event.name());
            json.writeNumberField("samples", summary.byEvent[index]);
            Json.numberIf(json, "frequency", event.frequency() > 0, event.frequency());
            Json.numberIf(json, "period", event.frequency() == 0 && event.period() > 0, event.period());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeObjectFieldStart("stacks");
        for (StackQuality quality : StackQuality.values()) {
            json.writeNumberField(quality.label(), summary.byQuality[quality.ordinal()]);
        }
        json.writeEndObject();
        json.writeArrayFieldStart("threads");
        for (ThreadCount count : summary.threads) {
            json.writeStartObject();
            json.writeNumberField("pid", count.thread().pid());
            json.writeNumberField("tid", count.thread().tid());
            json.writeStringField("comm", count.thread().name());
            json.writeNumberField("samples", count.samples());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void binaries(JsonGenerator json, List<Binary> binaries, InfoSummary summary) throws IOException {
        json.writeArrayFieldStart("binaries");
        for (int index = 0; index < binaries.size(); index++) {
            Binary binary = binaries.get(index);
            json.writeStartObject();
            json.writeStringField("path", binary.path());
            json.writeStringField("build_id", buildId(binary));
            json.writeStringField("status", word(binary.status()));
            json.writeStringField("source", binary.source());
            json.writeStringField("names", word(binary.names()));
            json.writeNumberField("self", summary.selfByBinary[index]);
            json.writeNumberField("total", summary.totalByBinary[index]);
            json.writeArrayFieldStart("rejected");
            for (Binary.Rejection rejection : binary.rejected()) {
                json.writeStartObject();
                json.writeStringField("candidate", rejection.candidate());
                json.writeStringField("reason", rejection.reason());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void diagnostics(JsonGenerator json, List<Diagnostic> diagnostics) throws IOException {
        json.writeArrayFieldStart("diagnostics");
        for (Diagnostic diagnostic : diagnostics) {
            json.writeStartObject();
            json.writeStringField("severity", word(diagnostic.severity()));
            json.writeStringField("message", diagnostic.message());
            json.writeStringField("remedy", diagnostic.remedy());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void findings(JsonGenerator json, Findings findings) throws IOException {
        json.writeArrayFieldStart("findings");
        for (Finding finding : findings.all()) {
            json.writeStartObject();
            json.writeStringField("kind", finding.kind());
            json.writeFieldName("share");
            json.writeNumber(Units.fixed(finding.share(), 4));
            json.writeStringField("message", finding.message());
            strings(json, "arguments", finding.exhibit().arguments());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void notebook(JsonGenerator json, Notebook notebook) throws IOException {
        json.writeArrayFieldStart("notes");
        for (Notebook.Note note : notebook.notes()) {
            json.writeStartObject();
            json.writeStringField("text", note.text());
            json.writeStringField("function", note.function());
            Json.numberIf(json, "from_ns", note.function() == null, note.fromNanos());
            Json.numberIf(json, "to_ns", note.function() == null, note.toNanos());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("views");
        for (Notebook.View view : notebook.views()) {
            json.writeStartObject();
            json.writeStringField("name", view.name());
            strings(json, "arguments", view.arguments());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void strings(JsonGenerator json, String key, List<String> values) throws IOException {
        json.writeArrayFieldStart(key);
        for (String value : values) {
            json.writeString(value);
        }
        json.writeEndArray();
    }
}
