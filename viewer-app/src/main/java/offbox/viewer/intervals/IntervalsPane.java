package offbox.viewer.intervals;

import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import offbox.analysis.Analyzer;
import offbox.profile.IntervalKind;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Halves;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Which intervals of one kind were slow, when, and which code made them. */
public final class IntervalsPane extends RecordingPane {
    private static final double HISTOGRAM_WIDTH = 220;

    private final ObjectProperty<@Nullable IntervalData> data = new SimpleObjectProperty<>();
    private final ObjectProperty<Boolean> inLanes = new SimpleObjectProperty<>(false);
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private final LatestJob indexJob = new LatestJob();
    private final IntervalKind kind;
    private @Nullable SplitPane content;

    public IntervalsPane(RecordingState state, IntervalKind kind) {
        super(state);
        this.kind = kind;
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
        IntervalTables tables = new IntervalTables(state, kind);
        whenChanged(
                withData(calls -> durations.update(calls, inLanes.get(), palette.getValue())),
                data,
                state.queryProperty(),
                state.visibleRangeProperty(),
                inLanes,
                palette,
                durations.layoutBoundsProperty(),
                durations.laneBar.valueProperty());
        whenChanged(withData(histogram::update), data, state.queryProperty());
        whenChanged(withData(tables::update), data, state.queryProperty());
        whenChanged(durations::showSelection, state.selectionProperty());
        whenChanged(tables::showSelection, state.selectionProperty());

        HBox charts = new HBox(durations, histogram);
        durations.setPrefWidth(0);
        histogram.setPrefWidth(HISTOGRAM_WIDTH);
        HBox.setHgrow(durations, Priority.ALWAYS);
        HBox.setHgrow(legend, Priority.ALWAYS);
        BorderPane upper = new BorderPane(charts);
        upper.setMinSize(0, 0);
        Label caption = Labels.whole(Units.capitalized(kind.noun()) + "s by duration", "muted", "small-text");
        upper.setTop(new PaneToolbar(
                new Segmented<>("Layout of the chart", inLanes)
                        .option(false, "Together")
                        .option(true, "Lanes"),
                legend,
                caption,
                Buttons.menu(
                        Feather.DOWNLOAD,
                        "Export the charts",
                        Exports.items(state.source().stem() + "-" + kind.key(), charts, legend, caption))));
        SplitPane halves = new Halves(upper, tables);
        halves.setOrientation(Orientation.VERTICAL);
        halves.setDividerPositions(0.52);
        return halves;
    }

    private Runnable withData(Consumer<IntervalData> action) {
        return () -> {
            IntervalData current = data.get();
            if (current != null) {
                action.accept(current);
            }
        };
    }
}
