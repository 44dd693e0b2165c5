package offbox.export.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import offbox.analysis.Analysis;
import offbox.analysis.intervals.IntervalText;
import offbox.analysis.intervals.SyscallText;
import offbox.analysis.rows.SelectedIntervals;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.WaitReason;
import offbox.text.Units;

/** Every interval of one kind that passes a query, in order of start. */
public final class IntervalWriter {
    /** The fields that were released keep their order. Those of later labels follow them. */
    private static final Map<IntervalKind, String> FIRST_FIELDS = Map.of(
            IntervalKind.SYSCALL,
            "start_ns duration_ns pid tid cpu comm name args decoded_args result errno unfinished_after_ns frames",
            IntervalKind.WAIT,
            "start_ns duration_ns pid tid comm kind extent waker_tid waker_comm run_queue_ns cpu next_cpu frames",
            IntervalKind.SPAN,
            "name start_ns duration_ns pid tid comm");

    private final Profile profile;
    private final IntervalTable table;
    private final IntervalText text;
    private final Backtraces backtraces;

    private IntervalWriter(Analysis analysis, IntervalKind kind, Backtraces backtraces) {
        profile = analysis.profile();
        table = profile.intervals(kind);
        text = IntervalText.of(profile, kind);
        this.backtraces = backtraces;
    }

    public static void write(Analysis analysis, IntervalKind kind, boolean stacks, Format format, OutputStream out)
            throws IOException {
        IntervalWriter writer = new IntervalWriter(analysis, kind, new Backtraces(analysis, stacks, format, false));
        SelectedIntervals rows = analysis.analyzer().intervals(analysis.query(), kind);
        if (format == Format.TEXT) {
            writer.writeText(rows, out);
        } else {
            OutputField.write(
                    OutputField.startingWith(FIRST_FIELDS.getOrDefault(kind, "name"), writer.fields()),
                    rows.size(),
                    rows::row,
                    format,
                    out);
        }
    }

    private void writeText(SelectedIntervals rows, OutputStream out) throws IOException {
        out.write(line("time (s)", "duration", "thread", table.kind().noun()));
        for (int index = 0; index < rows.size(); index++) {
            int row = rows.row(index);
            String time = table.extent(row) == Extent.TOTAL
                    ? "in total"
                    : Units.fixed((table.start(row) - profile.startNanos()) / 1e9, 6);
            out.write(line(time, text.duration(row), text.thread(table.thread(row)), text.sentence(row)));
            backtraces.writeText(table.stack(row), out);
        }
    }

    private static byte[] line(String time, String duration, String thread, String rest) {
        String line = padding(time, 11) + time + padding(duration, 10) + " " + duration + "  " + thread
                + padding(thread, 20) + "  " + rest;
        return (Escape.terminal(line) + "\n").getBytes(UTF_8);
    }

    private static String padding(String text, int width) {
        return " ".repeat(Math.max(0, width - text.length()));
    }

    private List<OutputField> fields() {
        List<OutputField> fields = new ArrayList<>();
        fields.add(OutputField.number("start_ns", row -> table.extent(row) != Extent.TOTAL, table::start));
        fields.add(OutputField.number("duration_ns", row -> table.extent(row).counts(), table::length));
        fields.addAll(OutputField.ofThread(profile, table::thread));
        fields.add(OutputField.cpu("cpu", table::cpu));
        if (table.kind().isOffCpu()) {
            fields.add(OutputField.text("kind", row -> spelling(WaitReason.of(table, row))));
            fields.add(OutputField.text("extent", row -> spelling(table.extent(row))));
        } else {
            fields.add(OutputField.text("name", table::name));
            fields.add(OutputField.number(
                    "unfinished_after_ns", row -> table.extent(row) == Extent.UNFINISHED, table::length));
        }
        if (text instanceof SyscallText calls) {
            fields.add(OutputField.text(
                    "decoded_args", row -> table.extent(row) == Extent.EXIT_ONLY ? null : calls.arguments(row)));
        }
        fields.add(backtraces.field(table::stack));
        for (LabelKey key : LabelKeys.of(table.kind())) {
            if (!key.equals(table.kind().nameKey())) {
                fields.addAll(OutputField.ofLabel(profile, table.label(key)));
            }
        }
        return fields;
    }

    private static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
