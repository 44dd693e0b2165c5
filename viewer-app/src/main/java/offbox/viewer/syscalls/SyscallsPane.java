package offbox.viewer.syscalls;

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
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measures;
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

/** Which system calls were slow, when, and which code made them. */
public final class SyscallsPane extends RecordingPane {
    private static final double HISTOGRAM_WIDTH = 220;

    private final ObjectProperty<@Nullable CallData> data = new SimpleObjectProperty<>();
    private final ObjectProperty<Boolean> inLanes = new SimpleObjectProperty<>(false);
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private final LatestJob indexJob = new LatestJob();
    private @Nullable SplitPane content;

    public SyscallsPane(RecordingState state) {
        super(state);
        Theme.addStylesheet(this, SyscallsPane.class, "syscalls.css");
        whenChanged(this::takeProfile, state.analyzerProperty(), state.loadingProperty());
    }

    private void takeProfile() {
        Analyzer analyzer = state.analyzer();
        if (analyzer.profile().syscalls().size() == 0) {
            indexJob.cancel();
            data.set(null);
            setCenter(emptyState());
            return;
        }
        CallData known = data.get();
        if (known == null || !known.analyzer().equals(analyzer)) {
            indexJob.submit(
                    () -> {
                        Chart.prepare();
                        return CallData.of(analyzer);
                    },
                    this::show);
        }
    }

    private void show(CallData calls) {
        if (content == null) {
            content = createContent();
        }
        setCenter(content);
        data.set(calls);
    }

    private EmptyState emptyState() {
        if (state.profile().partial()) {
            return new EmptyState(
                    Feather.CLOCK, "Still loading", "System calls show once the whole recording is read.");
        }
        return new EmptyState(
                        Feather.CLOCK,
                        "No system calls were recorded",
                        "With them, this pane shows which calls were slow, when, and which code made them.")
                .command(Measures.howToRecord(CostKind.SYSCALL_TIME));
    }

    private SplitPane createContent() {
        CallLegend legend = new CallLegend();
        DurationChart durations = new DurationChart(state, lanes -> legend.show(lanes, palette.getValue()));
        DurationGestures.install(durations, state);
        HistogramChart histogram = new HistogramChart(state);
        CallTables tables = new CallTables(state);
        whenChanged(
                withData(calls -> durations.update(calls, inLanes.get(), palette.getValue())),
                data,
                state.queryProperty(),
                state.visibleRangeProperty(),
                inLanes,
                palette,
                durations.layoutBoundsProperty(),
                durations.laneBar.valueProperty());
        whenChanged(
                withData(calls -> histogram.update(calls, palette.getValue())),
                data,
                state.queryProperty(),
                palette,
                histogram.layoutBoundsProperty());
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
        Label caption = Labels.whole("Calls by duration", "muted", "small-text");
        upper.setTop(new PaneToolbar(
                new Segmented<>("Layout of the chart", inLanes)
                        .option(false, "Together")
                        .option(true, "Lanes"),
                legend,
                caption,
                Buttons.menu(
                        Feather.DOWNLOAD,
                        "Export the charts",
                        Exports.items(state.source().stem() + "-syscalls", charts, legend, caption))));
        SplitPane halves = new Halves(upper, tables);
        halves.setOrientation(Orientation.VERTICAL);
        halves.setDividerPositions(0.52);
        return halves;
    }

    private Runnable withData(Consumer<CallData> action) {
        return () -> {
            CallData current = data.get();
            if (current != null) {
                action.accept(current);
            }
        };
    }
}
