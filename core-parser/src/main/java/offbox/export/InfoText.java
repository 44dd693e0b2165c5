package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import offbox.analysis.findings.Exhibit;
import offbox.analysis.findings.Finding;
import offbox.analysis.findings.Findings;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.MyCode;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.export.InfoSummary.ThreadCount;
import offbox.export.TableWriter.Column;
import offbox.profile.Event;
import offbox.profile.IntervalTable;
import offbox.profile.Notebook;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.StackQuality;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/** The text form of {@link InfoWriter}. */
final class InfoText {
    private static final int LABEL_WIDTH = 13;
    private static final int SHARE_WIDTH = 8;
    private static final int LISTED_THREADS = 12;
    private static final int BUILD_ID_DIGITS = 12;

    private final Profile profile;
    private final InfoSummary summary;
    private final Format format;
    private final OutputStream out;

    InfoText(Profile profile, Format format, OutputStream out) {
        this.format = format;
        this.profile = profile;
        this.out = out;
        summary = new InfoSummary(profile);
    }

    void write(MyCode myCode) throws IOException {
        findings(Findings.of(summary.analyzer, myCode));
        notes();
        machine(profile.info());
        contents();
        events();
        threads();
        binaries();
        for (Diagnostic diagnostic : Flaws.of(profile)) {
            line("");
            line((diagnostic.severity() == Diagnostic.Severity.WARNING ? "Warning: " : "Note: ")
                    + diagnostic.message());
            if (diagnostic.remedy() != null) {
                line("  " + diagnostic.remedy());
            }
        }
    }

    private void findings(Findings findings) throws IOException {
        if (findings.all().isEmpty()) {
            return;
        }
        line("Findings, with their shares of " + findings.basis() + ":");
        for (Finding finding : findings.all()) {
            String share = finding.shareText();
            line(" ".repeat(SHARE_WIDTH - share.length()) + share + "  " + finding.message());
            if (finding.exhibit().view() != Exhibit.View.RECORDING) {
                line(" ".repeat(SHARE_WIDTH + 2) + "offbox "
                        + Escape.command(finding.exhibit().arguments()) + " FILE");
            }
        }
        line("");
    }

    private void notes() throws IOException {
        for (Notebook.Note note : profile.notebook().notes()) {
            line("Note on " + note.subject() + ": " + note.text());
        }
        for (Notebook.View view : profile.notebook().views()) {
            line("View \"" + view.name() + "\": offbox FILE " + Escape.command(view.arguments()));
        }
        if (!profile.notebook().isEmpty()) {
            line("");
        }
    }

    private void machine(RecordingInfo info) throws IOException {
        String order = info.byteOrder().equals(ByteOrder.BIG_ENDIAN) ? "big-endian" : "little-endian";
        fact("Host", info.hostname());
        fact("Architecture", info.arch(), info.arch() == null ? null : order);
        fact(
                "Hardware",
                info.cpuModel(),
                info.cpuCount() > 0 ? Units.count(info.cpuCount(), "CPU") : null,
                info.memoryBytes() > 0 ? Units.bytes(info.memoryBytes()) + " of memory" : null);
        fact("Kernel", info.kernelRelease());
        fact("perf", info.perfVersion());
        fact("Command", Escape.shell(info.commandLine()));
    }

    private void contents() throws IOException {
        long nanos = profile.endNanos() - profile.startNanos();
        fact("Duration", nanos > 0 ? Units.duration(nanos) : null);
        long lost = profile.info().lost();
        fact("Samples", Units.count(summary.samples), lost > 0 ? Units.count(lost, "record") + " lost" : null);
        fact(
                "Threads",
                Units.count(summary.threads.size()) + " in " + Units.count(summary.processes)
                        + (summary.processes == 1 ? " process" : " processes"));
        for (IntervalTable table : profile.intervals()) {
            fact(table.kind().title() + "s", Units.count(table.size()));
        }
        StringJoiner stacks = new StringJoiner(", ");
        for (StackQuality quality : StackQuality.values()) {
            long count = summary.byQuality[quality.ordinal()];
            if (count > 0) {
                stacks.add(Units.percent(count, summary.samples) + " " + quality.phrase());
            }
        }
        fact("Call graph", InfoWriter.word(profile.info().callGraph()));
        fact("Stacks", stacks.toString());
        fact("Costs", String.join(", ", summary.costs));
    }

    private void events() throws IOException {
        try (TableWriter table = table(Column.right("Samples"), Column.left("Event"), Column.left("Rate"))) {
            for (int index = 0; index < summary.byEvent.length; index++) {
                Event event = profile.events().get(index);
                String period = event.period() > 1 ? "every " + Units.count(event.period()) : "each one";
                table.text(Units.count(summary.byEvent[index])).text(event.name());
                table.text(event.frequency() > 0 ? Units.count(event.frequency()) + " Hz" : period)
                        .endRow();
            }
        }
    }

    private void threads() throws IOException {
        List<ThreadCount> threads = summary.threads;
        if (threads.isEmpty()) {
            return;
        }
        try (TableWriter table =
                table(Column.right("Samples"), Column.right("PID"), Column.right("TID"), Column.left("Thread"))) {
            for (ThreadCount count : threads.subList(0, Math.min(threads.size(), LISTED_THREADS))) {
                table.text(Units.count(count.samples()))
                        .number(count.thread().pid())
                        .number(count.thread().tid());
                table.text(count.thread().name()).endRow();
            }
        }
        if (threads.size() > LISTED_THREADS) {
            line("and " + Units.count(threads.size() - LISTED_THREADS) + " more; offbox report --sort tid lists all");
        }
    }

    private void binaries() throws IOException {
        if (profile.binaries().isEmpty()) {
            return;
        }
        try (TableWriter table = table(
                Column.right("Self"),
                Column.right("Total"),
                Column.left("Status"),
                Column.left("Names"),
                Column.left("Build id"),
                Column.left("Binary"),
                Column.left("Source"))) {
            for (Weighed weighed : heaviestFirst()) {
                Binary binary = weighed.binary();
                table.text(Units.percent(weighed.self(), summary.cost))
                        .text(Units.percent(weighed.total(), summary.cost));
                String id = InfoWriter.buildId(binary);
                table.text(InfoWriter.word(binary.status())).text(InfoWriter.word(binary.names()));
                table.text(id == null ? "-" : id.substring(0, Math.min(id.length(), BUILD_ID_DIGITS)));
                table.text(binary.path()).text(binary.source()).endRow();
            }
        }
        for (Binary binary : profile.binaries()) {
            for (Binary.Rejection rejection :
                    binary.status().usable() ? List.<Binary.Rejection>of() : binary.rejected()) {
                line("Not used for " + binary.name() + ": " + rejection.candidate() + ": " + rejection.reason());
            }
        }
    }

    private record Weighed(Binary binary, long self, long total) implements Comparable<Weighed> {
        @Override
        public int compareTo(Weighed other) {
            return self != other.self ? Long.compare(other.self, self) : Long.compare(other.total, total);
        }
    }

    private List<Weighed> heaviestFirst() {
        List<Weighed> binaries = new ArrayList<>();
        for (int index = 0; index < profile.binaries().size(); index++) {
            binaries.add(new Weighed(
                    profile.binaries().get(index), summary.selfByBinary[index], summary.totalByBinary[index]));
        }
        Collections.sort(binaries);
        return binaries;
    }

    private TableWriter table(Column... columns) throws IOException {
        line("");
        return TableWriter.of(format, out, List.of(columns));
    }

    /** Left out if nothing of it is known. */
    private void fact(String label, @Nullable String... parts) throws IOException {
        StringJoiner known = new StringJoiner(", ");
        for (String part : parts) {
            if (part != null && !part.isEmpty()) {
                known.add(part);
            }
        }
        if (known.length() > 0) {
            line(label + (format == Format.MARKDOWN ? ": " : " ".repeat(LABEL_WIDTH + 1 - label.length())) + known);
        }
    }

    private void line(String text) throws IOException {
        // Markdown would join plain lines into a paragraph, or take them for rows of the table above.
        String bullet = format == Format.MARKDOWN && !text.isEmpty() ? "- " : "";
        out.write((bullet + Markdown.line(format, text)).getBytes(UTF_8));
        out.write('\n');
    }
}
