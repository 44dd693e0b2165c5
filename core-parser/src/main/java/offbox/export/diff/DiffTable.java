package offbox.export.diff;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.RatioInterval;
import offbox.analysis.tree.FunctionTable;
import offbox.binaries.Binary;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.profile.Function;

/** A comparison's functions as JSON or CSV, for programs. */
public final class DiffTable {
    private static final MathContext DIGITS = new MathContext(5);
    /** Below this, the fraction of a mean or of a count with decimals matters. */
    private static final double LEAST_ROUNDED = 100_000;

    private static final String KEYS = "symbol dso self_before self_after total_before total_after "
            + "scale ratio ratio_low ratio_high verdict runs_before runs_after "
            + "total_verdict total_ratio total_ratio_low total_ratio_high cause "
            + "whole_verdict whole_ratio whole_ratio_low whole_ratio_high";

    private DiffTable() {}

    public static void write(Comparison comparison, int limit, Format format, OutputStream out) throws IOException {
        List<Column> columns = new ArrayList<>();
        for (String name : KEYS.split(" ", -1)) {
            columns.add(Column.left(name));
        }
        double scale = rounded(comparison.scale().factor());
        RatioInterval whole = comparison.whole().interval();
        List<FunctionChange> rows = comparison.functions();
        try (TableWriter table = TableWriter.of(format, out, columns)) {
            for (FunctionChange row : rows.subList(0, Math.min(limit, rows.size()))) {
                Binary binary = row.binary();
                Change judged = comparison.judgesTotals() ? row.total() : row.own();
                RatioInterval interval = judged.interval();
                table.text(row.function().kind() == Function.Kind.UNNAMED ? null : row.name());
                table.text(binary == null ? null : binary.path());
                for (Change change : List.of(row.own(), row.total())) {
                    cost(table, change.before() / comparison.amounts().unit());
                    cost(table, change.after() / comparison.amounts().unit());
                }
                ratios(table.decimal(scale), judged, interval)
                        .text(judged.verdict().label());
                table.number(comparison.runs().before())
                        .number(comparison.runs().after());
                ratios(
                        table.text(row.total().verdict().label()),
                        row.total(),
                        judged.equals(row.total()) ? interval : row.total().interval());
                int cause = row.accountsForChange() ? row.id() : row.cause();
                table.text(
                        cause == FunctionTable.NONE
                                ? null
                                : comparison.functionTable().get(cause).name());
                ratios(table.text(comparison.whole().verdict().label()), comparison.whole(), whole)
                        .endRow();
            }
        }
    }

    private static TableWriter ratios(TableWriter table, Change change, RatioInterval interval) throws IOException {
        return table.decimal(rounded(change.ratio()))
                .decimal(rounded(interval.low()))
                .decimal(rounded(interval.high()));
    }

    /** A whole number, unless it is small and has a fraction. */
    static void cost(TableWriter table, double cost) throws IOException {
        if (cost >= LEAST_ROUNDED || cost == Math.rint(cost)) {
            table.number(Math.round(cost));
        } else {
            table.decimal(new BigDecimal(cost, MathContext.DECIMAL32).doubleValue());
        }
    }

    private static double rounded(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, DIGITS).doubleValue() : value;
    }
}
