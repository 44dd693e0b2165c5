package offbox.viewer.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;
import offbox.viewer.widgets.Buttons;

/** What can be done with the selected span, call or wait, the same in every pane. */
public final class IntervalActions {
    private IntervalActions() {}

    /** Empty if none is selected. */
    public static List<MenuItem> items(RecordingState state) {
        Selection.Interval interval = state.selection().interval();
        if (interval == null) {
            return List.of();
        }
        String noun = interval.kind().noun();
        List<MenuItem> items = new ArrayList<>();
        state.causes().ways().forEach((name, way) -> items.add(Buttons.item(name, way)));
        items.add(Buttons.item("Filter to this " + noun, () -> filterTo(state)));
        items.add(Buttons.item("Zoom to this " + noun, () -> zoomTo(state)));
        items.add(Buttons.item("Show in " + PaneId.CHART.title(), () -> {
            zoomTo(state);
            state.show(PaneId.CHART);
        }));
        return items;
    }

    /** Those items, and then the selected function's. */
    public static List<MenuItem> withFunction(RecordingState state, Node owner) {
        List<MenuItem> items = new ArrayList<>(items(state));
        List<MenuItem> ofFunction = FunctionMenu.items(state, owner);
        if (!items.isEmpty() && !ofFunction.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        items.addAll(ofFunction);
        return items;
    }

    /** With a margin on both sides. */
    public static void zoomTo(RecordingState state) {
        TimeRange range = state.selection().range(state.profile());
        if (range != null) {
            zoomTo(state, range);
        }
    }

    static void zoomTo(RecordingState state, TimeRange range) {
        long margin = Math.max(500, (range.toNanos() - range.fromNanos()) / 4);
        state.visibleRangeProperty().set(new TimeRange(range.fromNanos() - margin, range.toNanos() + margin));
    }

    /** Keeps its thread and its time. */
    public static void filterTo(RecordingState state) {
        Profile profile = state.profile();
        TimeRange range = state.selection().range(profile);
        if (range != null) {
            int tid = profile.threads().get(state.selection().thread(profile)).tid();
            state.update(query -> query.withTime(range).withThreads(ThreadFilter.ALL.withTids(Set.of(tid))));
        }
    }
}
