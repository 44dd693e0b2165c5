package offbox.export.diff;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Side;
import offbox.diagnostics.Diagnostic;
import offbox.export.WebPage;
import offbox.export.WebPage.Cell;
import offbox.text.Units;

/** A comparison as one web page: the result, its causes, the differential graph and the tables. */
public final class DiffWebPage {
    private static final int MOST_FUNCTIONS = 1000;
    private static final int MOST_CAUSES = 10;

    private final Comparison comparison;
    private final WebPage page;

    private DiffWebPage(Comparison comparison, WebPage page) {
        this.comparison = comparison;
        this.page = page;
    }

    public static void write(Comparison comparison, String beforeName, String afterName, OutputStream out)
            throws IOException {
        WebPage page = new WebPage(
                out,
                afterName + " against " + beforeName,
                ChangeText.whole(comparison) + ". " + ChangeText.scale(comparison) + ".");
        DiffWebPage parts = new DiffWebPage(comparison, page);
        parts.findings();
        page.heading("What was compared");
        for (Side side : Side.values()) {
            page.item(side.of("Before", "After"), side.of(beforeName, afterName), ChangeText.size(comparison, side));
        }
        page.graph(DiffSvg.of(comparison, "Change of each call path's total", Side.AFTER, false, false));
        parts.functions();
        parts.runs();
        page.table(
                "Differences of the set-ups",
                List.of("What", "Before", "After"),
                comparison.setup().stream()
                        .map(difference -> List.of(
                                Cell.text(difference.what()),
                                Cell.text(difference.before()),
                                Cell.text(difference.after())))
                        .toList());
        if (!comparison.notes().isEmpty()) {
            page.heading("To bear in mind");
            page.diagnostics(comparison.notes());
        }
        page.finish();
    }

    private void findings() throws IOException {
        page.heading(ChangeText.findings(comparison));
        for (FunctionChange cause : comparison.functions().stream()
                .filter(FunctionChange::accountsForChange)
                .limit(MOST_CAUSES)
                .toList()) {
            String callees = comparison.functions().stream()
                    .filter(row -> row.cause() == cause.id())
                    .map(row -> row.name() + " "
                            + comparison.amounts().delta(row.own().delta()))
                    .collect(Collectors.joining(", "));
            page.item(
                    comparison.amounts().delta(cause.change().delta()),
                    cause.name() + " is " + cause.verdict().label() + ". Its " + cause.kind() + " cost went from "
                            + comparison
                                    .amounts()
                                    .describe(Side.BEFORE, cause.change().before()) + " to "
                            + comparison
                                    .amounts()
                                    .describe(Side.AFTER, cause.change().after()) + ".",
                    callees.isEmpty() ? "" : "In what it calls: " + callees);
        }
        Diagnostic caveat = ChangeText.caveat(comparison);
        if (caveat != null) {
            page.diagnostics(List.of(caveat));
        }
    }

    private void functions() throws IOException {
        Amounts amounts = comparison.amounts();
        List<List<Cell>> rows = new ArrayList<>();
        for (FunctionChange row :
                comparison.functions().stream().limit(MOST_FUNCTIONS).toList()) {
            Change change = row.change();
            double ratio = Double.isNaN(change.ratio()) ? 1 : Math.min(change.ratio(), Float.MAX_VALUE);
            rows.add(List.of(
                    Cell.text(DiffText.verdict(row)),
                    Cell.text(row.kind()),
                    Cell.number(amounts.format(Side.BEFORE, change.before()), change.before()),
                    Cell.number(amounts.format(Side.AFTER, change.after()), change.after()),
                    Cell.number(amounts.delta(change.delta()), change.delta()),
                    Cell.number(ChangeText.ratio(change), ratio),
                    Cell.number(ChangeText.interval(change), ratio),
                    Cell.text((row.followsCause() ? "↳ " : "") + row.name()),
                    Cell.text(row.binaryName())));
        }
        int all = comparison.functions().size();
        page.table(
                all > rows.size()
                        ? "Functions: the first " + Units.count(rows.size()) + " of " + Units.count(all)
                        : "Functions",
                List.of("Verdict", "Cost", "Before", "After", "Change", "Ratio", "95 % interval", "Function", "Binary"),
                rows);
    }

    private void runs() throws IOException {
        List<List<Cell>> rows = new ArrayList<>();
        for (Side side : Side.values()) {
            double[] costs = comparison.wholeByRun(side);
            for (int run = 0; run < costs.length && comparison.runs().showVariation(); run++) {
                rows.add(List.of(
                        Cell.text(side.label()),
                        Cell.number(comparison.amounts().format(side, costs[run]), costs[run]),
                        Cell.text(comparison.runNames(side).get(run))));
            }
        }
        page.table("Runs", List.of("Side", "Cost", "Run"), rows);
    }
}
