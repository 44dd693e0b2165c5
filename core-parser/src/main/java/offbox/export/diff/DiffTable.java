package offbox.export.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.SetupDifference;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.RatioInterval;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Side;
import offbox.binaries.Binary;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.profile.Function;
import offbox.text.Units;

/** A comparison's functions, for programs and for people. */
public final class DiffTable {
    private static final MathContext DIGITS = new MathContext(5);

    private DiffTable() {}

    /** As JSON or CSV. */
    public static void writeData(Comparison comparison, int limit, Format format, OutputStream out) throws IOException {
        List<Column> columns = new ArrayList<>();
        for (String name : ("symbol dso self_before self_after total_before total_after "
                        + "scale ratio ratio_low ratio_high verdict")
                .split(" ", -1)) {
            columns.add(Column.left(name));
        }
        double scale = rounded(comparison.scale().factor());
        try (TableWriter table = TableWriter.of(format, out, columns)) {
            for (FunctionChange row : first(comparison, limit)) {
                Binary binary = row.binary();
                RatioInterval interval = row.change().interval();
                table.text(row.function().kind() == Function.Kind.UNNAMED ? null : row.name())
                        .text(binary == null ? null : binary.path())
                        .number(row.selfBefore())
                        .number(row.selfAfter())
                        .number(row.totalBefore())
                        .number(row.totalAfter())
                        .decimal(scale)
                        .decimal(rounded(row.change().ratio()))
                        .decimal(rounded(interval.low()))
                        .decimal(rounded(interval.high()))
                        .text(row.verdict().label())
                        .endRow();
            }
        }
    }

    /** What was compared and what came of it, and then the table. */
    public static void writeText(
            Comparison comparison,
            String beforeName,
            String afterName,
            List<SetupDifference> setup,
            int limit,
            OutputStream out)
            throws IOException {
        Measure measure = comparison.measure();
        for (Side side : Side.values()) {
            line(
                    out,
                    side.of("Before: " + beforeName, "After:  " + afterName) + ", "
                            + ChangeText.size(comparison, side));
        }
        for (SetupDifference difference : setup) {
            line(out, difference.what() + ": " + difference.before() + " -> " + difference.after());
        }
        line(out, ChangeText.scale(comparison.scale()) + ".");
        line(out, ChangeText.findings(comparison) + ".");
        line(out, "");
        String cost = comparison.judgesTotals() ? "Total " : "Self ";
        List<Column> columns = List.of(
                Column.left("Verdict"),
                Column.right(cost + "before"),
                Column.right(cost + "after"),
                Column.right("Change"),
                Column.right("Ratio"),
                Column.right("95 % interval"),
                Column.left("Function"),
                Column.left("Binary"));
        List<FunctionChange> rows = first(comparison, limit);
        try (TableWriter table = TableWriter.of(Format.TEXT, out, columns)) {
            for (FunctionChange row : rows) {
                Change change = row.change();
                boolean follows = row.verdict().changed() && !row.accountsForChange();
                table.text(
                                follows
                                        ? "(" + row.verdict().label() + ")"
                                        : row.verdict().label())
                        .text(measure.format(change.before()))
                        .text(measure.format(change.after()))
                        .text(ChangeText.delta(measure, change.delta()))
                        .text(ChangeText.ratio(change))
                        .text(ChangeText.interval(change))
                        .text(row.name())
                        .text(row.binaryName())
                        .endRow();
            }
        }
        int left = comparison.functions().size() - rows.size();
        if (left > 0) {
            line(out, "... and " + Units.count(left, "more function") + "; --limit 0 lists all.");
        }
    }

    private static List<FunctionChange> first(Comparison comparison, int limit) {
        return comparison
                .functions()
                .subList(0, Math.min(limit, comparison.functions().size()));
    }

    private static double rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, DIGITS).doubleValue() : value;
    }

    private static void line(OutputStream out, String text) throws IOException {
        out.write((Escape.terminal(text) + "\n").getBytes(UTF_8));
    }
}
