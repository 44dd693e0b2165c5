package offbox.cli.flags;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
import offbox.export.ExportFormat;
import offbox.export.Format;
import offbox.export.diff.DiffMarkdown;
import offbox.export.diff.DiffTable;
import offbox.export.diff.DiffText;
import offbox.export.diff.DiffWebPage;
import offbox.text.Units;

/** The options that say how a comparison is printed and when it fails, for each command that prints one. */
public final class DiffFlags {

    private static final Map<String, Format> FORMATS_BY_ENDING =
            Map.of("md", Format.MARKDOWN, "json", Format.JSON, "jsonl", Format.JSON, "csv", Format.CSV);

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
                "Exit with status 3 if a function, or with several runs a side the whole program, is really slower by more than this share of the total before.");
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
        Comparison comparison = recordings.compare(terminal, before, after, query);
        write(comparison, before, after, format.choice(Format.TEXT), terminal.out());
        terminal.out().flush();
        return failAbove.isSet() && fails(terminal, comparison);
    }

    /** As {@link #print}, into a file. Without --format, its ending chooses the format. */
    public boolean save(Terminal terminal, Path before, Path after, Query query, Option output) throws IOException {
        check();
        String name = output.text("").toLowerCase(Locale.ROOT);
        boolean page = !format.isSet() && ExportFormat.ofFileName(name) == ExportFormat.HTML;
        Format chosen =
                format.choice(FORMATS_BY_ENDING.getOrDefault(name.substring(name.lastIndexOf('.') + 1), Format.TEXT));
        List<Path> inputs = recordings.inputs(before, after);
        terminal.checkOutput(output, inputs);
        Comparison comparison = recordings.compare(terminal, before, after, query);
        terminal.write(output, inputs, out -> {
            if (page) {
                DiffWebPage.write(comparison, before.toString(), after.toString(), out);
            } else {
                write(comparison, before, after, chosen, out);
            }
        });
        return failAbove.isSet() && fails(terminal, comparison);
    }

    private void write(Comparison comparison, Path before, Path after, Format chosen, OutputStream out)
            throws IOException {
        switch (chosen) {
            case TEXT ->
                DiffText.write(
                        comparison,
                        before.toString(),
                        after.toString(),
                        limit.isSet() ? limit.limit() : DiffText.usualRows(comparison),
                        out);
            case MARKDOWN ->
                DiffMarkdown.write(
                        comparison,
                        before.toString(),
                        after.toString(),
                        limit.isSet() ? limit.limit() : DiffMarkdown.usualRows(comparison),
                        out);
            case JSON, CSV -> DiffTable.write(comparison, limit.limit(), chosen, out);
        }
    }

    private boolean fails(Terminal terminal, Comparison comparison) {
        for (Side side : Side.values()) {
            if (comparison.total(side) == 0) {
                // Passing would hide a broken recording from CI.
                throw new InputException("--fail-above cannot judge, as the " + side.label() + " side is empty.");
            }
        }
        double share = failAbove.number(0) / 100;
        String allowance = "; --fail-above allows " + failAbove.text() + " %.";
        List<FunctionChange> regressions = comparison.regressions(share);
        for (FunctionChange row : regressions) {
            if (row.accountsForChange() || row.equals(regressions.get(0))) {
                double percent = 100 * row.change().delta() / comparison.whole().before();
                terminal.note(
                        Escape.terminal(row.name()) + " is " + row.verdict().label() + " and adds "
                                + Units.fixed(percent, 1) + " % to the total" + allowance);
            }
        }
        Change whole = comparison.whole();
        boolean asAWhole = comparison.isSlowerAsAWhole(share);
        if (regressions.isEmpty() && asAWhole) {
            terminal.note("The whole program is slower by at least "
                    + Units.fixed(100 * (whole.interval().low() - 1), 1) + " %" + allowance);
        } else if (regressions.isEmpty()
                && whole.verdict().worse()
                && whole.interval().low() > 1 + share) {
            terminal.note("The whole program is slower, " + ChangeText.ratio(whole)
                    + ", but its functions moved alike, which passes."
                    + " If both sides did equal work on one machine, add --normalize none.");
        }
        Diagnostic caveat = ChangeText.caveat(comparison);
        if (caveat != null) {
            terminal.report(List.of(caveat));
        }
        return asAWhole || !regressions.isEmpty();
    }
}
