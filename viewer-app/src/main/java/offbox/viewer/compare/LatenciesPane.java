package offbox.viewer.compare;

import static javafx.geometry.Side.RIGHT;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.Latencies;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Side;
import offbox.profile.IntervalKind;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.Selection;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Dock;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Menus;
import offbox.viewer.widgets.ViewportCanvas;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Each system call or kind of wait on both sides, and the distributions of those under the selected function. */
final class LatenciesPane extends BorderPane {
    private final ComparisonState state;
    private final TableView<Row> table = Tables.table("Latencies", columns());
    private final Label title = Labels.of("", "strong");
    private final FlowPane figures = new FlowPane(Spacing.L, 2);
    private final ViewportCanvas canvas;
    private final Dock content = new Dock(table, RIGHT, 0.42);
    private final LatestJob tableJob = new LatestJob();
    private final LatestJob chartJob = new LatestJob();
    private @Nullable LatencyChart chart;

    private record Row(FunctionChange function, LatencyChart latencies) {
        static Row of(Comparison comparison, FunctionChange function) {
            return new Row(
                    function,
                    new LatencyChart(
                            comparison.latencies(Side.BEFORE, function.id()),
                            comparison.latencies(Side.AFTER, function.id())));
        }
    }

    LatenciesPane(ComparisonState state) {
        this.state = state;
        canvas = new ViewportCanvas("Distribution of durations", (graphics, width, height, palette) -> {
            if (chart != null) {
                chart.paint(graphics, width, height, palette);
            }
        });
        VBox heading = new VBox(Spacing.XS, title, figures);
        heading.setPadding(new Insets(Spacing.S, Spacing.M, Spacing.XS, Spacing.M));
        BorderPane distributions = new BorderPane(canvas, heading, null, null, null);
        distributions.setMinSize(0, 0);
        content.dock(distributions);
        Menus.onRequest(canvas, () -> List.of(Exports.items(state.stem() + "-latencies", canvas, heading)));
        table.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (row != null) {
                state.select(Selection.ofFunction(row.function.id()));
            }
        });
        state.selectionProperty().addListener((property, old, selection) -> showChart());
        state.onComparison(this::show);
        setMinSize(0, 0);
    }

    private static List<Column<Row>> columns() {
        return List.of(
                ChangeColumns.verdict(row -> row.function.change(), row -> true),
                Column.<Row>text("Name", row -> row.function.name()).width(100).grow(),
                Column.<Row>number(
                        "Change", row -> Math.round(row.function.change().delta()), LatenciesPane::change),
                both("Count", Latencies::count, Units::count).width(112),
                both("Median", latencies -> latencies.percentile(0.5), LatenciesPane::duration),
                both("p99", latencies -> latencies.percentile(0.99), LatenciesPane::duration));
    }

    private static Column<Row> both(String title, ToLongFunction<Latencies> figure, LongFunction<String> format) {
        return Column.<Row>text(
                        title,
                        row -> format.apply(figure.applyAsLong(row.latencies.before())) + " → "
                                + format.apply(figure.applyAsLong(row.latencies.after())))
                .order(Comparator.comparingLong(row -> figure.applyAsLong(row.latencies.after())))
                .styled("numeric")
                .width(136);
    }

    private static String change(long nanos) {
        return (nanos > 0 ? "+" : "") + Units.duration(nanos);
    }

    private static String duration(long nanos) {
        return nanos == 0 ? "–" : Units.duration(nanos);
    }

    private void show(Comparison comparison) {
        if (!comparison.measure().cost().hasDurations()) {
            tableJob.cancel();
            setCenter(noDurations());
            return;
        }
        setCenter(content);
        tableJob.submit(
                () -> comparison.functions().stream()
                        .filter(row -> row.function().namesInterval())
                        .map(row -> Row.of(comparison, row))
                        .toList(),
                rows -> {
                    table.getSelectionModel().clearSelection();
                    table.getItems().setAll(rows);
                    table.sort();
                });
        showChart();
    }

    private EmptyState noDurations() {
        return state.costs().stream()
                .filter(cost -> cost.after().cost().hasDurations())
                .findFirst()
                .map(cost -> new EmptyState(
                                Feather.CLOCK, "This cost has no durations", "Both recordings have one that does.")
                        .action("Compare " + cost.after().label(), () -> state.chooseCost(cost)))
                .orElseGet(() -> new EmptyState(
                                Feather.CLOCK,
                                "No latencies to compare",
                                "Both sides need system calls or waits. Record each with:")
                        .command(CostKind.SYSCALL_TIME.howToRecord()));
    }

    private void showChart() {
        Comparison comparison = state.comparison();
        int picked = state.selection().function();
        Row selected = table.getSelectionModel().getSelectedItem();
        if (selected != null && selected.function.id() != picked) {
            table.getSelectionModel().clearSelection();
        }
        if (comparison == null
                || !comparison.measure().cost().hasDurations()
                || comparison.functions().isEmpty()) {
            chartJob.cancel();
            chart = null;
            canvas.repaint();
            return;
        }
        chartJob.submit(
                () -> Row.of(
                        comparison,
                        comparison.functions().stream()
                                .filter(row -> row.id() == picked)
                                .findFirst()
                                .orElse(comparison.functions().get(0))),
                row -> {
                    chart = row.latencies;
                    boolean leaf = row.function.binary() == null;
                    IntervalKind kind =
                            Objects.requireNonNull(comparison.measure().cost().intervals());
                    String what = kind.title() + "s";
                    String noun = kind.noun();
                    title.setText(leaf ? row.function.name() : what + " under " + row.function.name());
                    figures.getChildren()
                            .setAll(
                                    figures(Side.BEFORE, row.latencies, noun),
                                    figures(Side.AFTER, row.latencies, noun));
                    canvas.repaint();
                });
    }

    private static Label figures(Side side, LatencyChart chart, String noun) {
        Latencies latencies = chart.of(side);
        String text = side.of("Before: ", "After: ") + Units.count(latencies.count(), noun);
        Label label = Labels.of(
                latencies.count() == 0
                        ? text
                        : text + ", median " + duration(latencies.percentile(0.5)) + ", p99 "
                                + duration(latencies.percentile(0.99)),
                "small-text");
        Rectangle swatch = new Rectangle(10, 10);
        swatch.fillProperty().bind(Theme.paletteOf(label).map(palette -> LatencyChart.colour(side, palette)));
        label.setGraphic(swatch);
        label.setAlignment(Pos.CENTER_LEFT);
        return label;
    }
}
