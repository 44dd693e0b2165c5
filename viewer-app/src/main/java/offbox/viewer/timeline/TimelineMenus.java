package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.Filter;
import offbox.analysis.query.TimeRange;
import offbox.profile.Notebook;
import offbox.viewer.state.IntervalActions;
import offbox.viewer.state.OpenNotebook;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Exports;

/** The timeline's actions as menu items. */
final class TimelineMenus {
    private TimelineMenus() {}

    static List<MenuItem> options(TimelineModel model, Node canvas) {
        TrackList tracks = model.tracks.get();
        CheckMenuItem perCpu = Buttons.check("A track per CPU", model.perCpu);
        if (tracks == null || tracks.counts.cpus.isEmpty()) {
            perCpu.setText("A track per CPU (record with --sample-cpu)");
            perCpu.setDisable(true);
        }
        List<MenuItem> items = new ArrayList<>(List.of(
                perCpu,
                Buttons.check("Costliest first", model.busiestFirst),
                Buttons.check("Processes under their parents", model.processTree),
                Buttons.item("Fold all", () -> model.folding.set(Folding.all(true))),
                Buttons.item("Unfold all", () -> model.folding.set(Folding.all(false))),
                new SeparatorMenuItem(),
                Buttons.item("Zoom in", () -> model.zoom(TimeAxis.ZOOM_STEP)),
                item("Zoom out", model.axis().isZoomed(), () -> model.zoom(1 / TimeAxis.ZOOM_STEP))));
        items.addAll(ofTime(model));
        items.add(new SeparatorMenuItem());
        items.addAll(List.of(Exports.items(model.state.source().stem() + "-timeline", canvas)));
        return items;
    }

    static List<MenuItem> context(TimelineModel model, Node canvas) {
        OpenNotebook notebook = model.state.notebook();
        Notebook.Note note = model.pressedNote;
        model.pressedNote = null;
        if (note != null) {
            return List.of(
                    Buttons.item("Change the note…", () -> notebook.edit(canvas, note)),
                    Buttons.item("Remove the note", () -> notebook.remove(note)));
        }
        List<MenuItem> items = new ArrayList<>(IntervalActions.items(model.state));
        if (!items.isEmpty()) {
            items.add(new SeparatorMenuItem());
        }
        Track track = model.currentTrack();
        Filter filter = model.filter();
        if (track != null && track.kind() != Track.Kind.EVERYTHING) {
            String name = track.kind() == Track.Kind.CPU
                    ? track.name()
                    : track.kind().name().toLowerCase(Locale.ROOT) + " " + track.name();
            items.add(Buttons.item("Keep only " + name, () -> model.change(track::keepOnly)));
            items.add(
                    track.passes(filter)
                            ? Buttons.item("Exclude " + name, () -> model.exclude(track))
                            : Buttons.item("Also keep " + name, () -> model.toggleAlso(track)));
            items.add(Buttons.item(
                    model.pinned.get().contains(track.key()) ? "Unpin" : "Pin to the top",
                    () -> model.togglePinned(track)));
            if (track.fold() != Track.Fold.NONE) {
                items.add(Buttons.item(
                        model.folding.get().folds(track.key()) ? "Unfold" : "Fold", () -> model.toggleFolded(track)));
            }
        }
        items.add(item(
                "Keep all threads and CPUs",
                !Track.keepAll(filter).equals(filter),
                () -> model.change(Track::keepAll)));
        items.add(new SeparatorMenuItem());
        items.addAll(ofTime(model));
        items.add(item("Add a note on this time…", !filter.time().isAll(), () -> notebook.noteOnTime(canvas)));
        return items;
    }

    private static List<MenuItem> ofTime(TimelineModel model) {
        boolean zoomed = model.axis().isZoomed();
        boolean filtered = !model.filter().time().isAll();
        return List.of(
                item("Zoom to the time filter", filtered, model::zoomToFilter),
                item("Show the whole recording", zoomed, () -> model.view(TimeRange.ALL)),
                item("Filter to the time in view", zoomed, model::filterToView),
                item("Remove the time filter", filtered, () -> model.filterTime(TimeRange.ALL)));
    }

    private static MenuItem item(String text, boolean enabled, Runnable action) {
        MenuItem item = Buttons.item(text, action);
        item.setDisable(!enabled);
        return item;
    }
}
