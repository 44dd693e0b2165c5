package offbox.viewer.intervals;

import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.shape.Circle;
import offbox.profile.IntervalTable;
import offbox.text.Units;
import offbox.viewer.table.Column;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;

/** The kinds of column that both tables of calls have. */
final class IntervalColumns {
    private static final PseudoClass FAILED = PseudoClass.getPseudoClass("failed");

    private IntervalColumns() {}

    /** The name of an interval, with its colour in the chart. */
    static <R> Column<R> name(IntervalData data, ToIntFunction<R> callOf) {
        Function<R, String> name = row -> data.table().name(callOf.applyAsInt(row));
        return Column.text(data.kind().title(), name).width(148).view(() -> {
            Circle swatch = new Circle(Spacing.XS);
            Label label = new Label("", swatch);
            label.setGraphicTextGap(Spacing.S);
            return new Column.CellView<>(label, row -> {
                label.setText(name.apply(row));
                // The colours of series are the same in both themes.
                swatch.setFill(IntervalData.colour(Palette.LIGHT, data.rank(callOf.applyAsInt(row))));
            });
        });
    }

    static <R> Column<R> duration(String title, ToLongFunction<R> nanos) {
        return Column.number(title, nanos, value -> value == IntervalTable.NO_DURATION ? "–" : Units.duration(value))
                .exported(row -> exported(nanos.applyAsLong(row)))
                .width(76);
    }

    static String exported(long nanos) {
        return nanos == IntervalTable.NO_DURATION ? "" : Long.toString(nanos);
    }

    /** Shows a column's text in the colour of failure where the row has any. */
    static <R> Column<R> marked(Column<R> column, Function<R, String> text, Predicate<R> failed) {
        return column.view(() -> {
            Label label = new Label();
            label.getStyleClass().add("outcome");
            return new Column.CellView<>(label, row -> {
                label.setText(text.apply(row));
                label.pseudoClassStateChanged(FAILED, failed.test(row));
            });
        });
    }
}
