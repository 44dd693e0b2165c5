package offbox.cli.flags;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.diff.DiffMarkdown;
import offbox.export.diff.DiffTable;
import offbox.export.diff.DiffText;
import offbox.text.Units;

/** The options that say how a comparison is printed and when it fails, for each command that prints one. */
public final class DiffFlags {

    private final Option format;
    private final Option limit;
    private final Option failAbove;
    private final TwoRecordings recordings;

    public DiffFlags(Options options, SymbolFlags symbols) {
        format = options.formatOrMarkdown();
        limit = options.text(
                "--limit",
                "N",
                "List this many functions, or all for 0. Text lists the changed ones and 20 more, Markdown up to 15 changed ones, and JSON and CSV all.");
        failAbove = options.text(
                "--fail-above",
                "PERCENT",
                "Exit with status 3 if a function is really slower by more than this share of the total before.");
        recordings = new TwoRecordings(options, symbols);
    }

    /** Refuses malformed values, before any long work. */
    public void check() {
        limit.limit();
        failAbove.number(0);
    }

    /** Prints the comparison of two files, or folders of runs, and tells whether it fails --fail-above. */
    public boolean print(Terminal terminal, Path before, Path after, Query query) throws IOException {
        check();
        Format chosen = format.choice(Format.TEXT);
        Comparison comparison = recordings.compare(terminal, before, after, query);
        switch (chosen) {
            case TEXT ->
                DiffText.write(
                        comparison,
                        before.toString(),
                        after.toString(),
                        limit.isSet() ? limit.limit() : DiffText.usualRows(comparison),
                        terminal.out());
            case MARKDOWN ->
                DiffMarkdown.write(
                        comparison,
                        before.toString(),
                        after.toString(),
                        limit.isSet() ? limit.limit() : DiffMarkdown.usualRows(comparison),
                        terminal.out());
            case JSON, CSV -> DiffTable.write(comparison, limit.limit(), chosen, terminal.out());
        }
        terminal.out().flush();
        return failAbove.isSet() && fails(terminal, comparison);
    }

    private boolean fails(Terminal terminal, Comparison comparison) {
        for (Side side : Side.values()) {
            if (comparison.total(side) == 0) {
                // Passing would hide a broken recording from CI.
                throw new InputException("--fail-above cannot judge, as the " + side.label() + " side is empty.");
            }
        }
        List<FunctionChange> regressions = comparison.regressions(failAbove.number(0) / 100);
        for (FunctionChange row : regressions) {
            if (row.accountsForChange() || row.equals(regressions.get(0))) {
                double percent = 100 * row.change().delta() / comparison.whole().before();
                terminal.note(Escape.terminal(row.name()) + " is "
                        + row.verdict().label() + " and adds " + Units.fixed(percent, 1)
                        + " % to the total; --fail-above allows " + failAbove.text() + " %.");
            }
        }
        Change whole = comparison.whole();
        if (regressions.isEmpty()
                && whole.verdict().worse()
                && 100 * (whole.ratio() - 1) > failAbove.number(0)
                && comparison.scale().significant()) {
            terminal.note("The whole program is slower, " + ChangeText.ratio(whole)
                    + ", but its functions moved alike, which passes."
                    + " If both sides did equal work on one machine, add --normalize none.");
        }
        Diagnostic caveat = ChangeText.caveat(comparison);
        if (caveat != null) {
            terminal.report(List.of(caveat));
        }
        return !regressions.isEmpty();
    }
}
