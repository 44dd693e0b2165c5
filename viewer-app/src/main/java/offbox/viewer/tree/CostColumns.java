package offbox.viewer.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import offbox.analysis.Measure;
import offbox.analysis.Units;
import offbox.viewer.widgets.Column;

/** The columns that the call tree and the tables of functions have in common. */
public final class CostColumns {
    private static final double VALUE_WIDTH = 80;
    private static final double SHARE_WIDTH = 84;

    private CostColumns() {}

    /** A cost as a value, and as a percentage with a bar. */
    public static <R extends CostLine> List<Column<R>> pair(String title, ToLongFunction<R> cost) {
        Column<R> value = Column.<R>text(title, row -> row.analysis().measure().format(cost.applyAsLong(row)))
                .order(Comparator.comparingLong(cost))
                .exported(row -> Long.toString(cost.applyAsLong(row)))
                .styled("numeric");
        Column<R> share = Column.share(title + " %", row -> Units.share(cost.applyAsLong(row), row.whole()));
        return List.of(value.width(VALUE_WIDTH), share.width(SHARE_WIDTH));
    }

    public static <R extends CostLine> Column<R> binary() {
        return Column.<R>text("Binary", row -> row.analysis().functions().binaryName(row.function()))
                .styled("muted")
                .width(120);
    }

    /** A total for each of the other events. */
    public static <R extends CostLine> List<Column<R>> others(List<Measure> measures) {
        List<Column<R>> columns = new ArrayList<>();
        for (Measure measure : measures) {
            int event = columns.size();
            columns.add(Column.<R>number(measure.label(), row -> row.otherTotal(event), measure::format)
                    .width(Math.max(VALUE_WIDTH, 36 + 6.5 * measure.label().length())));
        }
        return columns;
    }
}
