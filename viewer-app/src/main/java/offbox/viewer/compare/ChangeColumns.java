package offbox.viewer.compare;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Side;
import offbox.viewer.table.Column;
import offbox.viewer.widgets.Labels;

/** The columns that every table of changes has. */
final class ChangeColumns {
    private static final String NOTHING = "–";

    private ChangeColumns() {}

    static String cost(Amounts amounts, Side side, double cost) {
        return cost == 0 ? NOTHING : amounts.format(side, cost);
    }

    /** Before, after, change, ratio and interval. */
    static <R> List<Column<R>> numbers(Function<R, Change> change, Supplier<Amounts> amounts) {
        Comparator<R> byRatio = Comparator.comparingDouble(row -> {
            double ratio = change.apply(row).ratio();
            return Double.isNaN(ratio) ? 1 : ratio;
        });
        return List.of(
                cost("Before", Side.BEFORE, change, amounts),
                cost("After", Side.AFTER, change, amounts),
                Column.<R>text(
                                "Change",
                                row -> change.apply(row).delta() == 0
                                        ? NOTHING
                                        : amounts.get().delta(change.apply(row).delta()))
                        .order(Comparator.comparingDouble(
                                row -> change.apply(row).delta()))
                        .styled("numeric")
                        .width(88),
                Column.<R>text("Ratio", row -> ChangeText.ratio(change.apply(row)))
                        .order(byRatio)
                        .styled("numeric")
                        .width(64),
                Column.<R>text("95 % interval", row -> ChangeText.interval(change.apply(row)))
                        .order(byRatio)
                        .styled("numeric")
                        .styled("muted")
                        .width(104));
    }

    static <R> Column<R> cost(String title, Side side, Function<R, Change> change, Supplier<Amounts> amounts) {
        return Column.<R>text(
                        title,
                        row -> cost(amounts.get(), side, change.apply(row).of(side)))
                .order(Comparator.comparingDouble(row -> change.apply(row).of(side)))
                .styled("numeric")
                .width(88);
    }

    /** @param leads whether a row accounts for its change, and does not just lie on the path to it */
    static <R> Column<R> verdict(Function<R, Change> change, Predicate<R> leads) {
        return Column.<R>text(
                        "Verdict", row -> ChangeText.verdict(change.apply(row).verdict()))
                .order(Comparator.comparing(row -> change.apply(row).verdict()))
                .width(104)
                .view(() -> {
                    Label badge = Labels.whole("");
                    return new Column.CellView<>(badge, row -> {
                        Verdict verdict = change.apply(row).verdict();
                        badge.setText(ChangeText.verdict(verdict));
                        badge.getStyleClass()
                                .setAll("label", "verdict", styleOf(verdict), leads.test(row) ? "leads" : "follows");
                    });
                });
    }

    static String styleOf(Verdict verdict) {
        return !verdict.changed() ? "same" : verdict.worse() ? "worse" : "better";
    }
}
