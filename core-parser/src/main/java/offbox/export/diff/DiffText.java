package offbox.export.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.SetupDifference;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Side;
import offbox.diagnostics.Diagnostic;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.text.Units;

/** A comparison for a terminal: what was compared, what came of it, and the table. */
public final class DiffText {
    private static final int UNCHANGED_ROWS = 20;

    private DiffText() {}

    /** How many rows to list if nobody says: the changed ones and some more. */
    public static int usualRows(Comparison comparison) {
        return changedRows(comparison) + UNCHANGED_ROWS;
    }

    public static void write(Comparison comparison, String beforeName, String afterName, int limit, OutputStream out)
            throws IOException {
        writeSides(comparison, beforeName, afterName, out);
        for (SetupDifference difference : comparison.setup()) {
            line(out, difference.what() + ": " + difference.before() + " -> " + difference.after());
        }
        line(out, ChangeText.whole(comparison) + ".");
        line(out, ChangeText.scale(comparison) + ".");
        line(out, ChangeText.findings(comparison) + ".");
        Diagnostic caveat = ChangeText.caveat(comparison);
        if (caveat != null) {
            line(out, caveat.message());
            line(out, "  " + caveat.remedy());
        }
        line(out, "");
        List<FunctionChange> rows = comparison
                .functions()
                .subList(0, Math.min(limit, comparison.functions().size()));
        List<Column> columns = new ArrayList<>(List.of(Column.left("Verdict"), Column.left("Cost")));
        columns.addAll(numberColumns());
        columns.addAll(List.of(Column.left("Function"), Column.left("Binary")));
        try (TableWriter table = TableWriter.of(Format.TEXT, out, columns)) {
            for (FunctionChange row : rows) {
                numbers(table.text(verdict(row)).text(row.kind()), comparison.amounts(), row.change());
                table.text((row.followsCause() ? "  " : "") + row.name())
                        .text(row.binaryName())
                        .endRow();
            }
        }
        int left = comparison.functions().size() - rows.size();
        if (left > 0) {
            line(out, "... and " + Units.count(left, "more function") + "; --limit 0 lists all.");
        }
    }

    private static int changedRows(Comparison comparison) {
        return (int) comparison.functions().stream()
                .filter(row -> row.verdict().changed() || row.followsCause())
                .count();
    }

    /** In brackets if the function only calls, or is called by, the one that accounts for the change. */
    static String verdict(FunctionChange row) {
        return row.verdict().changed() && !row.accountsForChange()
                ? "(" + row.verdict().label() + ")"
                : row.verdict().label();
    }

    static List<Column> numberColumns() {
        return Stream.of("Before", "After", "Change", "Ratio", "95 % interval")
                .map(Column::right)
                .toList();
    }

    static void numbers(TableWriter table, Amounts amounts, Change change) throws IOException {
        table.text(amounts.format(Side.BEFORE, change.before()))
                .text(amounts.format(Side.AFTER, change.after()))
                .text(amounts.delta(change.delta()))
                .text(ChangeText.ratio(change))
                .text(ChangeText.interval(change));
    }

    static void writeSides(Comparison comparison, String beforeName, String afterName, OutputStream out)
            throws IOException {
        for (Side side : Side.values()) {
            line(
                    out,
                    side.of("Before: " + beforeName, "After:  " + afterName) + ", "
                            + ChangeText.size(comparison, side));
        }
    }

    static void line(OutputStream out, String text) throws IOException {
        out.write((Escape.terminal(text) + "\n").getBytes(UTF_8));
    }
}
