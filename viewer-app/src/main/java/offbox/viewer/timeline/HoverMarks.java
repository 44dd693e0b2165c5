package offbox.viewer.timeline;

import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Notebook;
import offbox.viewer.state.CauseChain;
import org.jspecify.annotations.Nullable;

/** What follows the pointer. These are nodes above the canvas, so that a hover paints nothing. */
final class HoverMarks extends Pane {
    private static final double DOT = 7;

    private final TimelineModel model;
    private final CauseCard card;
    private final Region cursor = mark("cursor");
    private final Region outline = mark("outline");
    private final Region wakeLine = mark("wake");
    private final Region wakeDot = mark("wake");
    private @Nullable Object subject;

    HoverMarks(TimelineModel model, Node canvas) {
        this.model = model;
        card = new CauseCard(model.state, canvas);
        getChildren().addAll(cursor, outline, wakeLine, wakeDot);
        setMouseTransparent(true);
    }

    void follow(double x, double y) {
        if (hints(x, y)) {
            return;
        }
        TimelineGeometry geometry = model.geometry();
        int track = geometry == null ? TrackList.NONE : geometry.trackAt(y);
        Hit hit = model.hitAt(x, y);
        if (geometry == null || track == TrackList.NONE || (hit == null && x >= TimelineGeometry.NAMES)) {
            hide();
            return;
        }
        getChildren().forEach(mark -> mark.setVisible(false));
        Object pointedAt = hit == null ? geometry.tracks().get(track).title() : hit;
        if (!Objects.equals(subject, pointedAt)) {
            subject = pointedAt;
            model.hover(hit);
            describe(hit, geometry.tracks().get(track));
        }
        if (hit != null) {
            mark(hit, geometry, x);
        }
        card.showAt(x, y);
    }

    void hide() {
        getChildren().forEach(mark -> mark.setVisible(false));
        card.hide();
        if (subject != null) {
            subject = null;
            model.hover(null);
        }
    }

    /** Whether the pointer is on a note or on a cause, which then says what a click does. */
    private boolean hints(double x, double y) {
        TimelineGeometry geometry = model.geometry();
        CauseChain chain = model.state.causes().chainProperty().get();
        int row = geometry == null ? -1 : geometry.insetRowAt(y);
        Optional<Notebook.Note> note = model.noteAt(x, y);
        if (note.isEmpty() && (chain == null || row < 0)) {
            return false;
        }
        hide();
        if (note.isPresent()) {
            card.hint(
                    note.get().text(),
                    note.get().subject() + ". Click to filter to this time, or right-click to change it.");
        } else if (chain != null) {
            card.hint(chain.sentence(row + 1), "Click to select it, with its stack.");
        }
        card.showAt(x, y);
        return true;
    }

    private void describe(@Nullable Hit hit, Track track) {
        if (hit == null) {
            card.hint(
                    track.title(),
                    track.kind() == Track.Kind.EVERYTHING
                            ? "Click to keep everything."
                            : "Click to keep only this. Right-click for more.");
        } else {
            card.describe(HoverText.of(hit), hit.interval());
        }
    }

    private void mark(Hit hit, TimelineGeometry geometry, double x) {
        TimelineCounts.Intervals intervals = hit.intervals();
        TimelineGeometry.Band band = intervals == null ? null : geometry.band(hit.track(), intervals.kind());
        if (intervals == null || band == null) {
            place(cursor, Math.floor(x), TimelineGeometry.RULER, 1, geometry.height() - TimelineGeometry.RULER);
            return;
        }
        double left = Math.max(TimelineGeometry.NAMES, geometry.x(hit.range().fromNanos())) - 1;
        double right = Math.min(geometry.right(), geometry.x(hit.range().toNanos()));
        double top = Math.max(TimelineGeometry.RULER, band.top() - 1);
        double bottom = band.top() + band.height() + 1;
        place(outline, left, top, Math.max(3, right - left), bottom - top);
        markWaker(hit, intervals.table(), geometry, (top + bottom) / 2);
    }

    /** Joins the moment of the wake-up to the track of the thread that did it, if that is in sight. */
    private void markWaker(Hit hit, IntervalTable table, TimelineGeometry geometry, double y) {
        int waker = geometry.tracks().nearest(table.label(LabelKeys.WAKER).code(hit.index()));
        double x = geometry.x(
                hit.range().toNanos() - table.label(LabelKeys.RUN_QUEUE).number(hit.index()));
        if (waker == TrackList.NONE || x < TimelineGeometry.NAMES || x > geometry.right()) {
            return;
        }
        double from = geometry.middle(waker);
        if (geometry.trackAt(from) == waker) {
            place(wakeLine, x, Math.min(from, y), 1, Math.abs(from - y));
            place(wakeDot, x - (DOT - 1) / 2, from - (DOT - 1) / 2, DOT, DOT);
        }
    }

    private static void place(Region mark, double x, double y, double width, double height) {
        mark.resizeRelocate(x, y, width, height);
        mark.setVisible(true);
    }

    private static Region mark(String styleClass) {
        Region mark = new Region();
        mark.getStyleClass().add(styleClass);
        mark.setManaged(false);
        mark.setVisible(false);
        return mark;
    }
}
