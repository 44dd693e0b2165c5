package offbox.export;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.analysis.Analysis;
import offbox.analysis.causes.LockSummary;
import offbox.analysis.findings.Finding;
import offbox.analysis.findings.Findings;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.intervals.IntervalStatistics;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.MyCode;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.diagnostics.Diagnostic;
import offbox.export.WebPage.Cell;
import offbox.profile.IntervalTable;
import offbox.profile.Notebook;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.text.Units;

/** One recording as a web page: findings, notes, the flame graph and the tables. */
final class RecordingWebPage {
    private static final int MOST_FUNCTIONS = 1000;
    private static final int MOST_ROWS = 100;

    private final Analysis analysis;
    private final Profile profile;
    private final WebPage page;

    private RecordingWebPage(Analysis analysis, WebPage page) {
        this.analysis = analysis;
        this.page = page;
        profile = analysis.profile();
    }

    static void write(Analysis analysis, Handover handover, OutputStream out) throws IOException {
        WebPage page = new WebPage(out, handover.title(), origin(analysis.profile()));
        RecordingWebPage parts = new RecordingWebPage(analysis, page);
        parts.findings(handover.myCode());
        parts.notes(handover.notebook());
        page.graph(new FlameSvg(analysis.topDown(), new FlameColors(FlameColors.Scheme.FUNCTION, false))
                .title("Flame graph", Captions.of(analysis)));
        parts.functions();
        parts.groups();
        parts.locks();
        parts.intervals();
        List<Diagnostic> flaws = Flaws.of(analysis.profile(), analysis.measure()).stream()
                .filter(Diagnostic::isNotable)
                .toList();
        if (!flaws.isEmpty()) {
            page.heading("Flaws of the recording");
            page.diagnostics(flaws);
        }
        page.finish();
    }

    private static String origin(Profile profile) {
        RecordingInfo info = profile.info();
        String duration = profile.hasTimes() ? Units.duration(profile.endNanos() - profile.startNanos()) : null;
        return Stream.of(info.hostname(), info.arch(), info.kernelRelease(), info.cpuModel(), duration)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("  ·  "));
    }

    /** They tell of the whole recording, and whoever filters may mean to keep the rest private. */
    private void findings(MyCode myCode) throws IOException {
        if (!analysis.query().filter().withoutIdle(false).equals(Filter.NONE)) {
            return;
        }
        Findings findings = Findings.of(analysis.analyzer(), myCode);
        if (!findings.all().isEmpty()) {
            page.heading("Findings");
            page.aside("With their shares of " + findings.basis() + ".");
        }
        for (Finding finding : findings.all()) {
            page.item(finding.shareText(), finding.message(), "");
        }
    }

    private void notes(Notebook notebook) throws IOException {
        if (!notebook.isEmpty()) {
            page.heading("Notes");
        }
        for (Notebook.Note note : notebook.notes()) {
            page.item("Note", note.text(), "On " + note.subject());
        }
        for (Notebook.View view : notebook.views()) {
            page.item("View", view.name(), "offbox FILE " + Escape.shell(view.arguments()));
        }
    }

    private void functions() throws IOException {
        List<CostRow> all = analysis.table(Dimension.SYMBOL);
        // A caller with no cost of its own is worth a row too, so the largest totals are kept.
        List<List<Cell>> rows = all.stream()
                .filter(row -> row.function() != FunctionTable.NONE)
                .sorted(Comparator.comparingLong(CostRow::total).reversed())
                .limit(MOST_FUNCTIONS)
                .sorted(Comparator.comparingLong(CostRow::self).reversed())
                .map(row -> List.of(
                        share(row.self()),
                        cost(row.self()),
                        share(row.total()),
                        cost(row.total()),
                        Cell.text(analysis.functions().get(row.function()).name()),
                        Cell.text(analysis.functions().binaryName(row.function()))))
                .toList();
        page.table(
                titled("Functions", rows.size(), all.size()),
                List.of("Self %", "Self", "Total %", "Total", "Function", "Binary"),
                rows);
    }

    private void groups() throws IOException {
        List<CostRow> threads = analysis.table(Dimension.TID);
        List<List<Cell>> rows = threads.stream()
                .limit(threads.size() > 1 ? MOST_ROWS : 0)
                .map(row -> {
                    RecordedThread thread = profile.threads().get(row.thread());
                    return List.of(
                            share(row.self()),
                            cost(row.self()),
                            Cell.text(thread.name() + " " + thread.tid()),
                            Cell.text(thread.processName() + " " + thread.pid()));
                })
                .toList();
        page.table(titled("Threads", rows.size(), threads.size()), List.of("Share", "Cost", "Thread", "Process"), rows);
    }

    private void locks() throws IOException {
        List<List<Cell>> rows = LockSummary.of(analysis.analyzer(), analysis.query()).stream()
                .filter(lock -> lock.kind().isContention())
                .limit(MOST_ROWS)
                .map(lock -> List.of(
                        time(lock.total()),
                        count(lock.waits()),
                        time(lock.max()),
                        Cell.text(lock.label()),
                        first(lock.waiters()),
                        first(lock.holders())))
                .toList();
        page.table("Locks", List.of("Waited", "Waits", "Longest", "Lock", "Waiter", "Holder"), rows);
    }

    private void intervals() throws IOException {
        for (IntervalTable table : profile.intervals()) {
            List<List<Cell>> rows =
                    IntervalStatistics.of(analysis.analyzer().intervals(analysis.query(), table.kind()), false).stream()
                            .limit(MOST_ROWS)
                            .map(each -> List.of(
                                    time(each.total()),
                                    count(each.calls()),
                                    time(Math.max(0, each.max())),
                                    Cell.text(each.name())))
                            .toList();
            page.table(
                    table.kind().title() + "s",
                    List.of("Total", "Count", "Longest", table.kind().nameKey().title()),
                    rows);
        }
    }

    private static String titled(String title, int shown, int all) {
        return shown + 1 >= all ? title : title + ": the largest " + Units.count(shown) + " of " + Units.count(all);
    }

    private static Cell first(List<LockSummary.Party> parties) {
        return Cell.text(parties.isEmpty() ? "" : parties.get(0).symbol());
    }

    private Cell share(long cost) {
        return Cell.share(cost, analysis.total());
    }

    private Cell cost(long cost) {
        return Cell.number(analysis.measure().format(cost), (double) cost);
    }

    private static Cell time(long nanos) {
        return Cell.number(Units.duration(nanos), (double) nanos);
    }

    private static Cell count(int count) {
        return Cell.number(Units.count(count), count);
    }
}
