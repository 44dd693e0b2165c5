package offbox.viewer.heatmap;

import java.util.BitSet;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedRows;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.timeline.TimeAxis;
import org.jspecify.annotations.Nullable;

/** The heat map of the time that the timeline shows, under all filters but that of time, which it sets. */
final class HeatMapModel {
    static final int NO_CELL = -1;

    final ObjectProperty<Long> columnNanos = new SimpleObjectProperty<>(1_000_000_000L);
    final ObjectProperty<Integer> rows = new SimpleObjectProperty<>(50);
    final ObjectProperty<@Nullable HeatMap> map = new SimpleObjectProperty<>();

    private final RecordingState state;
    private final LatestJob job = new LatestJob();
    private @Nullable Request requested;

    private record Request(Analyzer analyzer, Query query, HeatGrid grid, int function) {}

    HeatMapModel(RecordingState state) {
        this.state = state;
    }

    List<Long> columnLengths() {
        TimeAxis view = view();
        return HeatGrid.columnLengths(view.to() - view.from());
    }

    HeatGrid grid() {
        TimeAxis view = view();
        return HeatGrid.of(view.from(), view.to(), columnNanos.get(), rows.get());
    }

    /** Makes a new map, unless the last one still serves. */
    void refresh() {
        Analysis analysis = state.analysis();
        Request request = new Request(
                analysis.analyzer(),
                analysis.query().withTime(TimeRange.ALL),
                grid(),
                state.selection().function());
        if (!request.equals(requested)) {
            requested = request;
            job.submit(() -> sum(request), map::set);
        }
    }

    /** @param done false while the user is still dragging */
    void filter(int anchor, int cell, boolean done) {
        HeatMap shown = map.get();
        if (shown != null) {
            TimeRange range = shown.grid.range(anchor, cell);
            if (done) {
                state.update(query -> query.withTime(range));
            } else {
                state.preview(query -> query.withTime(range));
            }
        }
    }

    void removeFilter() {
        state.update(query -> query.withTime(TimeRange.ALL));
    }

    void hover(int cell) {
        HeatMap shown = map.get();
        state.hoveredMomentProperty()
                .set(
                        shown == null || cell == NO_CELL
                                ? null
                                : state.analysis().query().withTime(shown.grid.range(cell, cell)));
    }

    /** The name of the selected function, or "". */
    String selectedName() {
        return state.selection().hasFunction()
                ? state.functions().get(state.selection().function()).name()
                : "";
    }

    private TimeAxis view() {
        return TimeAxis.of(state.profile(), state.visibleRangeProperty().get(), 1);
    }

    private static HeatMap sum(Request request) {
        SelectedRows rows = request.analyzer().analyze(request.query()).rows();
        BitSet selected = request.function() == Selection.NOTHING
                ? new BitSet()
                : request.analyzer().stacksThrough(request.function());
        return new HeatMap(rows, request.grid(), selected);
    }
}
