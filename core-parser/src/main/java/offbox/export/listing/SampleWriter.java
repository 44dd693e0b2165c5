package offbox.export.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.LabelText;
import offbox.analysis.query.Query;
import offbox.analysis.rows.RowFilter;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.perfdata.tracing.TracepointFormat.Value;
import offbox.profile.Event;
import offbox.profile.Function;
import offbox.profile.IntervalKind;
import offbox.profile.LabelColumn;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** Every sample that passes a query, with its stack: those of all events, unless the query names one. */
public final class SampleWriter {
    private final Analysis analysis;
    private final Profile profile;
    private final SampleTable samples;
    private final Backtraces backtraces;
    private final @Nullable TracepointFormat[] formats;

    private SampleWriter(Analysis analysis, Format format) {
        this.analysis = analysis;
        profile = analysis.profile();
        samples = profile.samples();
        backtraces = new Backtraces(analysis, true, format, true);
        formats = new TracepointFormat[profile.events().size()];
        for (int index = 0; index < formats.length; index++) {
            String fields = profile.events().get(index).format();
            formats[index] = fields == null ? null : TracepointFormat.parse(fields);
        }
    }

    /** Returns how many samples it wrote. */
    public static int write(Analysis analysis, Format format, long limit, OutputStream out) throws IOException {
        SampleWriter writer = new SampleWriter(analysis, format);
        int[] rows = writer.rows(limit);
        if (format == Format.TEXT) {
            writer.writeText(rows, out);
        } else {
            OutputField.write(writer.fields(), rows.length, index -> rows[index], format, out);
        }
        return rows.length;
    }

    /** A filter that picks among intervals keeps the samples within those. */
    private int[] rows(long limit) {
        Query query = analysis.query();
        Analyzer analyzer = analysis.analyzer();
        BitSet within = new BitSet();
        within.set(0, samples.size());
        for (IntervalKind kind : IntervalKind.values()) {
            if (query.filter().chooses(kind)) {
                within.and(analyzer.intervals(query, kind).samplesWithin());
            }
        }
        String named = query.event();
        List<Integer> events = named == null ? List.of() : analyzer.measures().eventsNamed(named);
        RowFilter filter = analyzer.filter(query);
        return within.stream()
                .filter(row -> (events.isEmpty() || events.contains(samples.event(row))) && filter.keepsSample(row))
                .limit(limit)
                .toArray();
    }

    private List<OutputField> fields() {
        List<OutputField> fields = new ArrayList<>(OutputField.ofThread(profile, samples::thread));
        fields.add(OutputField.number("time_ns", row -> !event(row).isSummed(), samples::time));
        fields.add(OutputField.cpu("cpu", samples::cpu));
        fields.add(OutputField.text("event", row -> event(row).name()));
        fields.add(OutputField.number("period", samples::period));
        fields.add(OutputField.text("stack", this::stackWord));
        fields.add(OutputField.of("fields", (out, row) -> {
            if (formats[samples.event(row)] == null) {
                out.absent();
            } else {
                out.nested(payload(row));
            }
        }));
        fields.add(backtraces.field(samples::stack));
        for (LabelColumn label : samples.labels().columns()) {
            fields.addAll(OutputField.ofLabel(profile, label));
        }
        return OutputField.startingWith("time_ns pid tid cpu comm", fields);
    }

    private void writeText(int[] rows, OutputStream out) throws IOException {
        for (int row : rows) {
            RecordedThread thread = profile.threads().get(samples.thread(row));
            StringBuilder head = new StringBuilder(
                    event(row).isSummed()
                            ? ""
                            : Units.fixed((samples.time(row) - profile.startNanos()) / 1e9, 6) + " s  ");
            head.append(thread.name() + " " + thread.pid() + "/" + thread.tid()
                    + (samples.cpu(row) == SampleTable.NO_CPU ? "" : "  CPU " + samples.cpu(row)) + "  "
                    + event(row).name() + " " + samples.period(row) + "  "
                    + stackWord(row) + "  ");
            for (LabelColumn label : samples.labels().columns()) {
                if (label.has(row)) {
                    head.append(label.key().name() + "=" + LabelText.of(profile, label, row, samples.cpu(row)) + "  ");
                }
            }
            out.write(
                    (Escape.terminal(head.append(payload(row).flat()).toString().stripTrailing()) + "\n")
                            .getBytes(UTF_8));
            backtraces.writeText(samples.stack(row), out);
            out.write('\n');
        }
    }

    private Payload payload(int row) {
        TracepointFormat format = formats[samples.event(row)];
        return new Payload(
                format == null
                        ? List.of()
                        : format.decode(
                                samples.payload(row).withOrder(profile.info().byteOrder())));
    }

    /** Any stack with a gap is "repaired" here, as programs that read this expect. Its frames show the gap. */
    private String stackWord(int row) {
        StackQuality quality = samples.quality(row);
        boolean hasGap = quality == StackQuality.GAPS;
        StackTable stacks = profile.stacks();
        for (int at = samples.stack(row); quality.isIncomplete() && at != StackTable.NONE; at = stacks.parent(at)) {
            hasGap |= stacks.function(at).kind() == Function.Kind.GAP;
        }
        return (hasGap ? StackQuality.REPAIRED : quality).label();
    }

    /** The fields of a tracepoint. */
    private record Payload(List<Value> values) implements TableWriter.Nested {
        @Override
        public String flat() {
            StringJoiner text = new StringJoiner(" ");
            for (Value value : values) {
                text.add(value.name() + "=" + value.text());
            }
            return text.toString();
        }

        @Override
        public void writeJson(JsonGenerator json, OutputStream out) throws IOException {
            json.writeStartObject();
            for (Value value : values) {
                json.writeFieldName(value.name());
                if (value.isNumber()) {
                    json.writeNumber(value.text());
                } else {
                    json.writeString(value.text());
                }
            }
            json.writeEndObject();
        }
    }

    private Event event(int row) {
        return profile.events().get(samples.event(row));
    }
}
