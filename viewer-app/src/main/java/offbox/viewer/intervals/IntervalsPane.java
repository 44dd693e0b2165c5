package offbox.viewer.intervals;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import offbox.analysis.Analyzer;
import offbox.profile.IntervalKind;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.timeline.TimeAxis;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Halves;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Which intervals of one kind were slow, when, and which code made them. */
public final class IntervalsPane extends RecordingPane {

    private final ObjectProperty<@Nullable IntervalData> data = new SimpleObjectProperty<>();
    private final ObjectProperty<Boolean> inLanes = new SimpleObjectProperty<>(false);
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private final LatestJob indexJob = new LatestJob();
    private final IntervalKind kind;
    private final BooleanProperty withIdle = new SimpleBooleanProperty();
    private final BooleanProperty charted = new SimpleBooleanProperty();
    private final List<Node> actions;
    private @Nullable SplitPane content;

    /** @param actions stand above the charts */
    public IntervalsPane(RecordingState state, IntervalKind kind, Node... actions) {
        super(state);
        this.kind = kind;
        this.actions = List.of(actions);
        // The timeline shows when threads waited, so the room goes to the tables.
        charted.set(kind != IntervalKind.WAIT);
        Theme.addStylesheet(this, IntervalsPane.class, "intervals.css");
        whenChanged(this::takeProfile, state.analyzerProperty(), state.loadingProperty());
    }

    private void takeProfile() {
        Analyzer analyzer = state.analyzer();
        if (analyzer.profile().intervals(kind).size() == 0) {
            indexJob.cancel();
            data.set(null);
            setCenter(emptyState());
            return;
        }
        IntervalData known = data.get();
        if (known == null || !known.analyzer().equals(analyzer)) {
            indexJob.submit(
                    () -> {
                        Chart.prepare();
                        return IntervalData.of(analyzer, kind);
                    },
                    this::show);
        }
    }

    private void show(IntervalData calls) {
        if (content == null) {
            content = createContent();
        }
        setCenter(content);
        data.set(calls);
    }

    private EmptyState emptyState() {
        if (state.profile().partial()) {
            return new EmptyState(
                    Feather.CLOCK, "Still loading", kind.title() + "s show once the whole recording is read.");
        }
        return new EmptyState(
                        Feather.CLOCK,
                        "No " + kind.title().toLowerCase(Locale.ROOT) + "s were recorded",
                        "With them, this pane shows which " + kind.noun()
                                + "s were slow, when, and which code made them.")
                .command(kind.howToRecord());
    }

    private SplitPane createContent() {
        IntervalLegend legend = new IntervalLegend(kind);
        DurationChart durations = new DurationChart(state, kind, lanes -> legend.show(lanes, palette.getValue()));
        DurationGestures.install(durations, state);
        HistogramChart histogram = new HistogramChart(state, kind);
        IntervalTables tables = new IntervalTables(
                state,
                kind,
                new IntervalControls(state, kind, withIdle),
                Buttons.toggle(Feather.BAR_CHART_2, "Charts", charted));
        whenChanged(
                withData(calls -> durations.update(calls, inLanes.get(), palette.getValue())),
                data,
                withIdle,
                state.queryProperty(),
                state.visibleRangeProperty(),
                state.matchesProperty(),
                inLanes,
                palette,
                durations.layoutBoundsProperty(),
                durations.laneBar.valueProperty());
        whenChanged(withData(histogram::update), data, withIdle, state.queryProperty());
        whenChanged(withData(tables::update), data, withIdle, state.queryProperty());
        whenChanged(durations::showSelection, state.selectionProperty());
        whenChanged(tables::showSelection, state.selectionProperty());

        // The histogram lies in the chart's margin, which lanes need for their names.
        StackPane charts = new StackPane(durations, histogram);
        charts.setAlignment(Pos.TOP_LEFT);
        durations.setPrefWidth(0);
        histogram.setMaxWidth(TimeAxis.LEFT - Spacing.S);
        histogram.visibleProperty().bind(inLanes.map(lanes -> !lanes));
        HBox.setHgrow(legend, Priority.ALWAYS);
        BorderPane upper = new BorderPane(charts);
        upper.setMinSize(0, 0);

        upper.setTop(new PaneToolbar(
                new Segmented<>("Layout of the chart", inLanes)
                        .option(false, "Together")
                        .option(true, "Lanes"),
                legend,
                new HBox(actions.toArray(Node[]::new)),
                Buttons.menu(
                        Feather.DOWNLOAD,
                        "Export the charts",
                        Exports.items(state.source().stem() + "-" + kind.key(), charts, legend))));
        SplitPane halves = new Halves(upper, tables);
        halves.setOrientation(Orientation.VERTICAL);
        whenChanged(
                () -> {
                    halves.getItems().setAll(charted.get() ? List.of(upper, tables) : List.of(tables));
                    halves.setDividerPositions(0.52);
                },
                charted);
        return halves;
    }

    private Runnable withData(Consumer<IntervalData> action) {
        return () -> {
            IntervalData current = data.get();
            if (current != null) {
                action.accept(current.showingIdle(withIdle.get()));
            }
        };
    }
}
