package offbox.viewer.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import offbox.analysis.counters.Counters;
import offbox.analysis.counters.Ratio;
import offbox.analysis.query.Measure;
import offbox.text.Units;
import offbox.viewer.table.Column;
import offbox.viewer.widgets.ShareBar;

/** The columns that the call tree and the tables of functions have in common. */
public final class CostColumns {
    public static final String FUNCTION = "Function";
    static final String BINARY = "Binary";

    private static final double VALUE_WIDTH = 76;
    private static final double SHARE_WIDTH = 82;

    private CostColumns() {}

    /** A cost as a value, and as a percentage with a bar. No cost leaves both empty, so that the eye finds the rest. */
    public static <R extends CostLine> List<Column<R>> pair(String title, ToLongFunction<R> cost) {
        return List.of(value(title, cost), share(title + " %", cost));
    }

    public static <R extends CostLine> Column<R> value(String title, ToLongFunction<R> cost) {
        return Column.<R>text(
                        title,
                        row -> cost.applyAsLong(row) == 0 ? "" : row.measure().format(cost.applyAsLong(row)))
                .order(Comparator.comparingLong(cost))
                .exported(row -> Long.toString(cost.applyAsLong(row)))
                .styled("numeric")
                .width(VALUE_WIDTH);
    }

    /** The cost as a part of {@link CostLine#whole}. */
    public static <R extends CostLine> Column<R> share(String title, ToLongFunction<R> cost) {
        return Column.<R>share(title, row -> Units.share(cost.applyAsLong(row), row.whole()))
                .width(SHARE_WIDTH)
                .view(() -> {
                    ShareBar bar = new ShareBar();
                    return new Column.CellView<>(bar, row -> {
                        long part = cost.applyAsLong(row);
                        bar.show(Units.share(part, row.whole()), part == 0 ? "" : Units.percent(part, row.whole()));
                    });
                });
    }

    public static <R extends FunctionLine> Column<R> binary() {
        return Column.<R>text(BINARY, row -> row.functions().binaryName(row.function()))
                .styled("muted")
                .width(128);
    }

    /** The ratios and the other events, of each row with its callees or else of its own code. */
    public static <R extends CostLine> List<Column<R>> counters(Counters counters, boolean ofSelf) {
        List<Measure> measures = counters.measures();
        String suffix = ofSelf ? " (self)" : "";
        List<Column<R>> columns = new ArrayList<>();
        for (Ratio ratio : counters.ratios()) {
            int over = measures.indexOf(ratio.over());
            int under = measures.indexOf(ratio.under());
            ToDoubleFunction<R> value = row -> ofSelf
                    ? ratio.ofSelf(row.reading(over), row.reading(under))
                    : ratio.ofTotal(row.reading(over), row.reading(under));
            columns.add(ratioColumn(ratio.title() + suffix, ratio, value));
        }
        for (Measure event : counters.events()) {
            int index = measures.indexOf(event);
            String title = counters.title(event) + suffix;
            columns.add(Column.<R>number(
                            title,
                            row -> ofSelf
                                    ? row.reading(index).self()
                                    : row.reading(index).total(),
                            amount -> amount == 0 ? "" : event.format(amount))
                    .width(widthOf(title)));
        }
        return columns;
    }

    /** A row with too few samples is empty, and sorts lowest. */
    private static <R> Column<R> ratioColumn(String title, Ratio ratio, ToDoubleFunction<R> value) {
        return Column.<R>text(title, row -> ratio.format(value.applyAsDouble(row)))
                .order(Comparator.comparingDouble(
                        row -> Double.isNaN(value.applyAsDouble(row)) ? -1 : value.applyAsDouble(row)))
                .exported(row -> Double.isNaN(value.applyAsDouble(row)) ? "" : Units.fixed(value.applyAsDouble(row), 6))
                .styled("numeric")
                .width(widthOf(title));
    }

    private static double widthOf(String title) {
        return Math.max(VALUE_WIDTH, 34 + 6.5 * title.length());
    }
}
