package offbox.viewer.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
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

    /** How an event was sampled, as in "page-faults/period=2/". */
    private static final Pattern SAMPLING_TERMS =
            Pattern.compile("/(?:(?:period|freq|call-graph|stack-size)=[^,/]*,?)+/$");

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

    /** A total for each of the other events. */
    public static <R extends CostLine> List<Column<R>> others(List<Measure> measures) {
        List<Column<R>> columns = new ArrayList<>();
        for (Measure measure : measures) {
            int event = columns.size();
            String title = title(measure);
            if (measures.stream()
                            .filter(other -> title(other).equals(title(measure)))
                            .count()
                    > 1) {
                title = measure.label();
            }
            columns.add(Column.<R>number(
                            title, row -> row.otherTotal(event), total -> total == 0 ? "" : measure.format(total))
                    .width(Math.max(VALUE_WIDTH, 34 + 6.5 * title.length())));
        }
        return columns;
    }

    private static String title(Measure measure) {
        return SAMPLING_TERMS.matcher(measure.label()).replaceFirst("");
    }
}
