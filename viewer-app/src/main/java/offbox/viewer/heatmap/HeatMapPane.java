package offbox.viewer.heatmap;

import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Rectangle;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.TimeRange;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import offbox.viewer.widgets.ViewportCanvas;
import org.kordamp.ikonli.feather.Feather;

/** Seconds across and fractions of a second down. */
public final class HeatMapPane extends RecordingPane {
    final HeatMapModel model;
    final HeatMapView view;
    private final HBox columnChoice = new HBox();
    private final Label hottest = Labels.whole("", "muted", "small-text");
    private final Label selected = Labels.of("", "muted", "small-text");
    private final Label lost = Labels.whole("lost records", "muted", "small-text");
    private final PaneToolbar toolbar;
    private List<Long> offered = List.of();
    private ObjectProperty<Long> shownLength = new SimpleObjectProperty<>(0L);

    public HeatMapPane(RecordingState state) {
        super(state);
        model = new HeatMapModel(state);
        view = new HeatMapView(state, model);
        toolbar = toolbar();
        whenChanged(this::offerColumns, state.analyzerProperty(), state.visibleRangeProperty(), model.columnNanos);
        whenChanged(
                model::refresh,
                state.analysisProperty(),
                state.visibleRangeProperty(),
                state.selectionProperty(),
                model.columnNanos,
                model.rows);
        whenChanged(this::showMap, model.map);
    }

    @Override
    public void requestFocus() {
        view.requestFocus();
    }

    private PaneToolbar toolbar() {
        ViewportCanvas scale = new ViewportCanvas("Colour scale", HeatMapPainter::paintScale);
        scale.setMinSize(96, 10);
        scale.setPrefSize(96, 10);
        Rectangle swatch = new Rectangle(9, 9);
        swatch.fillProperty().bind(Theme.paletteOf(this).map(Palette::highlight));
        selected.setGraphic(swatch);
        selected.setMaxWidth(240);
        Rectangle lossMark = new Rectangle(4, 9);
        lossMark.fillProperty().bind(Theme.paletteOf(this).map(Palette::text));
        lost.setGraphic(lossMark);
        columnChoice.setAlignment(Pos.CENTER);
        HBox legend = new HBox(Spacing.S, Labels.whole("0", "muted", "small-text"), scale, hottest);
        legend.setAlignment(Pos.CENTER);
        legend.setFillHeight(false);
        return new PaneToolbar(
                Labels.whole("Column", "muted", "small-text"),
                columnChoice,
                Labels.whole("Rows", "muted", "small-text"),
                new Segmented<>("Rows", model.rows)
                        .option(20, "20")
                        .option(50, "50")
                        .option(100, "100"),
                PaneToolbar.spacer(),
                selected,
                lost,
                legend,
                Buttons.menu(
                        Feather.DOWNLOAD,
                        "Export the heat map",
                        Exports.items(state.source().stem() + "-heatmap", view, selected, lost, legend)));
    }

    /** The choice shows the length in use, which a zoom may have moved away from the one that the user wants. */
    private void offerColumns() {
        List<Long> lengths = model.columnLengths();
        long inUse = model.grid().columnNanos();
        if (!lengths.equals(offered) || shownLength.get() != inUse) {
            offered = lengths;
            shownLength = new SimpleObjectProperty<>(inUse);
            shownLength.addListener((property, old, length) -> model.columnNanos.set(length));
            Segmented<Long> choice = new Segmented<>("Length of a column", shownLength);
            lengths.forEach(length -> choice.option(length, HeatMapPainter.brief(length)));
            columnChoice.getChildren().setAll(choice);
        }
    }

    private void showMap() {
        HeatMap map = model.map.get();
        if (map == null) {
            return;
        }
        boolean filled = map.profile.hasTimes() && map.peak > 0;
        setTop(filled ? toolbar : null);
        setCenter(filled ? view : whyEmpty(map));
        hottest.setText((map.peak > map.scale ? "≥ " : "") + map.measure.describe(map.scale) + " per "
                + HeatMapPainter.brief(map.grid.cellNanos()));
        Labels.show(lost, !map.profile.losses().isEmpty());
        selected.setText(model.selectedName());
        Labels.show(selected, !selected.getText().isEmpty());
    }

    private Node whyEmpty(HeatMap map) {
        if (map.rowCount == 0 && state.visibleRangeProperty().get().isAll()) {
            return NothingToShow.of(state);
        }
        if (map.profile.hasTimes() && !state.visibleRangeProperty().get().isAll()) {
            return new EmptyState(
                            Feather.ZOOM_OUT,
                            "Nothing in view",
                            "No cost falls in the time that the timeline is zoomed to.")
                    .action(
                            "Show the whole recording",
                            () -> state.visibleRangeProperty().set(TimeRange.ALL));
        }
        CostKind cost = map.measure.cost();
        return new EmptyState(
                        Feather.GRID,
                        "This cost has no times",
                        "A heat map needs to know when each part of the cost arose. Record with:")
                .command(cost.howToRecord());
    }
}
