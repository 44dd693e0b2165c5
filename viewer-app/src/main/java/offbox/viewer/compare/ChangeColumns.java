package offbox.viewer.compare;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Side;
import offbox.viewer.table.Column;
import offbox.viewer.widgets.Labels;

/** The columns that every table of changes has. */
final class ChangeColumns {
    static final String RUNS = "Runs";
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
                        .exported(row -> exact(amounts.get()
                                .shown(Side.BEFORE, change.apply(row).delta())))
                        .styled("numeric")
                        .width(84),
                Column.<R>text("Ratio", row -> ChangeText.ratio(change.apply(row)))
                        .order(byRatio)
                        .styled("numeric")
                        .width(60),
                Column.<R>text("95 % interval", row -> ChangeText.interval(change.apply(row)))
                        .order(byRatio)
                        .styled("numeric")
                        .styled("muted")
                        .width(98),
                Column.<R>text(RUNS, row -> runs(change.apply(row), amounts.get()))
                        .order(byRatio)
                        .width(RunDots.WIDTH + 16)
                        .hidden()
                        .view(() -> {
                            RunDots dots = new RunDots();
                            return new Column.CellView<>(dots, row -> dots.show(change.apply(row)));
                        }));
    }

    /** Shows or hides the column of that title. */
    static void show(TableView<?> table, String title, boolean shown) {
        table.getColumns().stream()
                .filter(column -> title.equals(column.getText()))
                .forEach(column -> column.setVisible(shown));
    }

    private static String runs(Change change, Amounts amounts) {
        return Stream.of(Side.values())
                .map(side -> Arrays.stream(change.runs(side))
                        .mapToObj(cost -> amounts.format(Side.BEFORE, cost))
                        .collect(Collectors.joining(", ")))
                .filter(costs -> !costs.isEmpty())
                .collect(Collectors.joining(" → "));
    }

    static <R> Column<R> cost(String title, Side side, Function<R, Change> change, Supplier<Amounts> amounts) {
        return Column.<R>text(
                        title,
                        row -> cost(amounts.get(), side, change.apply(row).of(side)))
                .order(Comparator.comparingDouble(row -> change.apply(row).of(side)))
                .styled("numeric")
                .exported(
                        row -> exact(amounts.get().shown(side, change.apply(row).of(side))))
                .width(76);
    }

    private static String exact(double cost) {
        return BigDecimal.valueOf(cost)
                .setScale(3, RoundingMode.HALF_EVEN)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** @param leads whether a row accounts for its change, and does not just lie on the path to it */
    static <R> Column<R> verdict(Function<R, Change> change, Predicate<R> leads) {
        return Column.<R>text(
                        "Verdict", row -> ChangeText.verdict(change.apply(row).verdict()))
                .order(Comparator.comparing(row -> change.apply(row).verdict()))
                .width(96)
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
