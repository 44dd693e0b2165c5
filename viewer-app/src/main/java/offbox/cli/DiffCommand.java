package offbox.cli;

import java.io.IOException;
import java.util.List;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.query.Side;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.flags.TwoRecordings;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.InputException;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.diff.DiffTable;
import offbox.text.Units;

/** Prints what changed between two recordings. */
final class DiffCommand extends Command {
    private static final int UNCHANGED_ROWS = 20;

    private final Option before = options.file("BEFORE", RecordingArgument.DESCRIPTION);
    private final Option after = options.file("AFTER", "The recording to hold against it.");
    private final Option format = options.format();
    private final Option limit = options.text(
            "--limit",
            "N",
            "List this many functions, or all for 0. Text lists the changed ones and 20 more; JSON and CSV list all.");
    private final Option failAbove = options.text(
            "--fail-above",
            "PERCENT",
            "Exit with status 3 if a function is really slower by more than this share of the total before.");
    private final TwoRecordings recordings = new TwoRecordings(options, new SymbolFlags(options));
    private final QueryFlags queryFlags = new QueryFlags(options);

    DiffCommand() {
        super(
                "Tell what changed between two recordings, and whether it is more than noise.",
                "diff before.data after.data",
                "diff baseline.data perf.data --fail-above 2",
                "diff perf.data perf.data --before-time 0,10 --after-time 50,60");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Format chosen = format.choice(Format.TEXT);
        int rows = limit.integer(0, 0, Integer.MAX_VALUE);
        double allowedPercent = failAbove.number(0);
        TwoRecordings.Result result =
                recordings.compare(terminal, before.requiredPath(), after.requiredPath(), queryFlags.query());
        Comparison comparison = result.comparison();
        if (rows == 0) {
            rows = chosen == Format.TEXT && !limit.isSet() ? changed(comparison) + UNCHANGED_ROWS : Integer.MAX_VALUE;
        }
        if (chosen == Format.TEXT) {
            DiffTable.writeText(comparison, before.text(""), after.text(""), result.setup(), rows, terminal.out());
        } else {
            DiffTable.writeData(comparison, rows, chosen, terminal.out());
        }
        terminal.out().flush();
        return failAbove.isSet() ? check(terminal, comparison, allowedPercent) : OK;
    }

    private static int changed(Comparison comparison) {
        int changed = 0;
        for (FunctionChange row : comparison.functions()) {
            changed += row.verdict().changed() ? 1 : 0;
        }
        return changed;
    }

    private int check(Terminal terminal, Comparison comparison, double allowedPercent) {
        for (Side side : Side.values()) {
            if (comparison.total(side) == 0) {
                // Passing would hide a broken recording from CI.
                throw new InputException("--fail-above cannot judge, as the " + side.label() + " side is empty.");
            }
        }
        List<FunctionChange> regressions = comparison.regressions(allowedPercent / 100);
        for (FunctionChange row : regressions) {
            if (row.accountsForChange() || row.equals(regressions.get(0))) {
                double percent = 100 * row.change().delta() / (double) comparison.total(Side.BEFORE);
                terminal.note(Escape.terminal(row.name()) + " is "
                        + row.verdict().label() + " and adds " + Units.fixed(percent, 1)
                        + " % to the total; --fail-above allows " + failAbove.text() + " %.");
            }
        }
        return regressions.isEmpty() ? OK : REGRESSION;
    }
}
