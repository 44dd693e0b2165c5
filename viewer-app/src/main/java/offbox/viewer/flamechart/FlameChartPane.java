package offbox.viewer.flamechart;

import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.TimeRange;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Theme;
import offbox.viewer.timeline.TimeAxis;
import offbox.viewer.timeline.TimedArea;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.ViewportCanvas;
import org.kordamp.ikonli.feather.Feather;

/** Each thread's stacks in time order, with its spans, system calls and waits, under the timeline and on its axis. */
public final class FlameChartPane extends RecordingPane {
    final FlameChartModel model;
    private final ViewportCanvas canvas;
    private final ScrollBar scrollBar = new ScrollBar();
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private final Pane body;

    public FlameChartPane(RecordingState state) {
        super(state);
        model = new FlameChartModel(state);
        canvas = new ViewportCanvas("Flame chart", new FlameChartPainter(model)::paint);
        canvas.setFocusTraversable(true);
        canvas.setAccessibleHelp(
                "The arrows pan and scroll, plus and minus zoom, Enter selects in the middle, Z zooms to the selection.");
        Region outline = new Region();
        outline.setStyle("-fx-border-color: -color-fg-default");
        outline.setManaged(false);
        outline.setMouseTransparent(true);
        outline.setVisible(false);
        new FlameChartGestures(model, canvas, outline).install();
        body = new TimedArea(canvas, outline, controls(), scrollBar);
        scrollBar.setAccessibleText("Scroll the threads");
        scrollBar.valueProperty().bindBidirectional(model.scroll);
        model.width.bind(widthProperty());
        model.height.bind(heightProperty());
        follow();
    }

    @Override
    public void requestFocus() {
        canvas.requestFocus();
    }

    private void follow() {
        whenChanged(model::layOut, state.analysisProperty(), model.kernel, model.unfolded);
        whenChanged(this::showBody, model.layout);
        whenChanged(this::fitScrollBar, model.layout, model.height);
        whenChanged(model::revealSelection, state.selectionProperty(), model.layout);
        whenChanged(
                () -> model.draw(palette.getValue()),
                model.layout,
                model.width,
                model.height,
                model.scroll,
                palette,
                state.analysisProperty(),
                state.visibleRangeProperty(),
                state.matchesProperty(),
                state.coloursProperty());
        canvas.repaintOn(
                model.picture,
                model.scroll,
                state.notebook().contentProperty(),
                state.queryProperty(),
                state.selectionProperty(),
                state.visibleRangeProperty());
    }

    private HBox controls() {
        ToggleButton kernel = Buttons.named(new ToggleButton("Kernel"), "Show kernel frames in the chart");
        kernel.getStyleClass().addAll("quiet", "small-text");
        kernel.selectedProperty().bindBidirectional(model.kernel);
        kernel.disableProperty()
                .bind(state.queryProperty().map(query -> !query.shape().kernel()));
        Button whole = Buttons.icon(Feather.MAXIMIZE, "Show all of the chart's time", () -> model.view(TimeRange.ALL));
        whole.disableProperty().bind(Bindings.equal(state.visibleRangeProperty(), TimeRange.ALL));
        return new HBox(
                kernel,
                PaneToolbar.spacer(),
                Buttons.icon(
                        Feather.ZOOM_IN,
                        "Zoom the chart in. A double click zooms to a box",
                        () -> model.view(model.axis()
                                .zoomed(TimeAxis.ZOOM_STEP, model.axis().width() / 2))),
                whole,
                Buttons.menu(
                        Feather.DOWNLOAD,
                        "Export the chart",
                        Exports.items(state.source().stem() + "-chart", canvas)));
    }

    private void showBody() {
        ChartLayout layout = model.layout.get();
        if (!state.profile().hasTimes()) {
            setCenter(new EmptyState(
                            Feather.CLOCK,
                            "These samples have no times",
                            "A flame chart shows stacks in the order in which they ran. Record with:")
                    .command(CostKind.PERIOD.howToRecord()));
        } else {
            setCenter(layout != null && layout.sections.isEmpty() ? NothingToShow.of(state) : body);
        }
    }

    private void fitScrollBar() {
        TimedArea.fit(scrollBar, model.scrollRange(), getHeight() - FlameChartModel.RULER, FlameChartModel.LINE);
        model.scrollBy(0);
    }
}
