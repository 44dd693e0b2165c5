package offbox.viewer.timeline;

import java.util.Optional;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import offbox.analysis.query.TimeRange;
import offbox.profile.Notebook;
import offbox.viewer.chart.Ticks;
import org.jspecify.annotations.Nullable;

/** Turns the mouse and the keyboard into the timeline's actions. */
final class TimelineGestures {

    private static final double DRAG_THRESHOLD = 3;
    private static final double EDGE_REACH = 4;

    private enum Drag {
        NONE,
        FILTER,
        PAN
    }

    private final TimelineModel model;
    private final Node canvas;
    private final HoverMarks marks;
    private Drag drag = Drag.NONE;
    private boolean dragged;
    private double lastX;
    /** The end of the time filter that stays in place. */
    private long anchor;

    TimelineGestures(TimelineModel model, Node canvas, HoverMarks marks) {
        this.model = model;
        this.canvas = canvas;
        this.marks = marks;
    }

    void install() {
        canvas.addEventHandler(MouseEvent.MOUSE_MOVED, this::moved);
        canvas.addEventHandler(MouseEvent.MOUSE_EXITED, event -> marks.hide());
        canvas.addEventHandler(MouseEvent.MOUSE_PRESSED, this::pressed);
        canvas.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::draggedTo);
        canvas.addEventHandler(MouseEvent.MOUSE_RELEASED, this::released);
        canvas.addEventHandler(ScrollEvent.SCROLL, this::scrolled);
        canvas.addEventHandler(KeyEvent.KEY_PRESSED, this::keyPressed);
        canvas.setOnZoom(pinch -> zoomAt(pinch.getZoomFactor(), pinch.getX()));
    }

    private void moved(MouseEvent event) {
        marks.follow(event.getX(), event.getY());
        if (event.getX() < TimelineGeometry.NAMES) {
            canvas.setCursor(Cursor.DEFAULT);
        } else if (pans(event)) {
            canvas.setCursor(Cursor.OPEN_HAND);
        } else {
            canvas.setCursor(oppositeEdge(event.getX()) != null ? Cursor.H_RESIZE : Cursor.DEFAULT);
        }
    }

    private void pressed(MouseEvent event) {
        canvas.requestFocus();
        TimelineGeometry geometry = model.geometry();
        drag = Drag.NONE;
        dragged = false;
        lastX = event.getX();
        if (geometry == null) {
            return;
        }
        if (geometry.trackAt(event.getY()) != TrackList.NONE) {
            model.current.set(geometry.trackAt(event.getY()));
        }
        model.pressedNote = model.noteAt(event.getX(), event.getY()).orElse(null);
        if (event.getButton() == MouseButton.SECONDARY) {
            Hit hit = model.hitAt(event.getX(), event.getY());
            if (hit != null && hit.intervals() != null) {
                model.select(hit);
            }
            marks.hide();
        } else if (event.getX() >= TimelineGeometry.NAMES) {
            drag = pans(event) ? Drag.PAN : Drag.FILTER;
            Long edge = oppositeEdge(event.getX());
            anchor = edge != null ? edge : geometry.time(event.getX());
        }
    }

    private void draggedTo(MouseEvent event) {
        if (drag == Drag.NONE || (!dragged && Math.abs(event.getX() - lastX) < DRAG_THRESHOLD)) {
            return;
        }
        dragged = true;
        marks.hide();
        if (drag == Drag.PAN) {
            model.view(model.axis().panned(lastX - event.getX()));
            lastX = event.getX();
        } else {
            model.state.preview(query -> query.withTime(rangeTo(event.getX())));
        }
    }

    private void released(MouseEvent event) {
        if (dragged && drag == Drag.FILTER) {
            model.filterTime(rangeTo(event.getX()));
        } else if (!dragged && event.getButton() == MouseButton.PRIMARY) {
            clicked(event);
        }
        drag = Drag.NONE;
    }

    private void clicked(MouseEvent event) {
        TimelineGeometry geometry = model.geometry();
        int index = geometry == null ? TrackList.NONE : geometry.trackAt(event.getY());
        Hit hit = model.hitAt(event.getX(), event.getY());
        int cause = geometry == null ? -1 : geometry.insetRowAt(event.getY());
        Optional<Notebook.Note> note = model.noteAt(event.getX(), event.getY());
        if (cause >= 0) {
            model.state.causes().goTo(cause + 1);
        } else if (note.isPresent()) {
            model.filterTime(new TimeRange(note.get().fromNanos(), note.get().toNanos()));
        } else if (event.getX() >= TimelineGeometry.NAMES) {
            if (event.getClickCount() < 2) {
                if (hit != null) {
                    model.select(hit);
                }
            } else if (hit != null && hit.intervals() != null) {
                model.view(model.axis().around(hit.range()));
            } else {
                model.zoomToFilter();
            }
        } else if (geometry != null && index != TrackList.NONE) {
            Track track = geometry.tracks().get(index);
            boolean onMark = event.getX() < TimelinePainter.nameLeft(track);
            if (onMark && index < geometry.tracks().pinnedCount()) {
                model.togglePinned(track);
            } else if (onMark && track.fold() != Track.Fold.NONE) {
                model.toggleFolded(track);
            } else if (event.isShortcutDown()) {
                model.toggleAlso(track);
            } else {
                model.toggleOnly(track);
            }
        }
    }

    /** The wheel scrolls the tracks if there are more than fit; else, over the ruler or with Ctrl it zooms. */
    private void scrolled(ScrollEvent event) {
        TimelineGeometry geometry = model.geometry();
        if (geometry == null) {
            return;
        }
        marks.hide();
        TimeRange view =
                model.axis().after(event, event.getY() >= TimelineGeometry.RULER && geometry.scrollRange() > 0);
        if (view != null) {
            model.view(view);
        } else {
            model.scrollBy(-event.getDeltaY());
        }
        event.consume();
    }

    private void keyPressed(KeyEvent key) {
        if (!key.isShortcutDown() && !key.isAltDown() && (movesView(key) || filters(key))) {
            marks.hide();
            key.consume();
        }
    }

    private boolean movesView(KeyEvent key) {
        TimeRange view = model.axis().after(key.getCode());
        if (view != null) {
            model.view(view);
            return true;
        }
        TimelineGeometry geometry = model.geometry();
        int page = geometry == null ? 1 : Math.max(1, geometry.endInSight() - geometry.firstInSight() - 1);
        switch (key.getCode()) {
            case Z -> model.zoomToFilter();
            case UP -> model.moveTo(model.current.get() - 1);
            case DOWN -> model.moveTo(model.current.get() + 1);
            case PAGE_UP -> model.moveTo(model.current.get() - page);
            case PAGE_DOWN -> model.moveTo(model.current.get() + page);
            case HOME -> model.moveTo(0);
            case END -> model.moveTo(Integer.MAX_VALUE);
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean filters(KeyEvent key) {
        Track track = model.currentTrack();
        if (track == null) {
            return false;
        }
        switch (key.getCode()) {
            case F -> model.filterToView();
            case ESCAPE -> model.filterTime(TimeRange.ALL);
            case G -> model.state.causes().goToWaker();
            case C -> model.state.causes().goToCause();
            case P -> model.togglePinned(track);
            case U -> model.toggleFolded(track);
            case ENTER -> model.toggleOnly(track);
            case SPACE -> model.toggleAlso(track);
            case DELETE, BACK_SPACE -> model.exclude(track);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void zoomAt(double factor, double x) {
        model.view(model.axis().zoomed(factor, Math.max(0, x - TimelineGeometry.NAMES)));
    }

    private boolean pans(MouseEvent event) {
        boolean onRuler = event.getY() < TimelineGeometry.RULER && model.axis().isZoomed();
        return onRuler || event.isShiftDown() || event.getButton() == MouseButton.MIDDLE;
    }

    /** If an edge of the time filter lies at {@code x}, the time of its other edge. */
    private @Nullable Long oppositeEdge(double x) {
        TimeRange time = model.filter().time();
        TimeAxis axis = model.axis();
        if (Math.abs(TimelineGeometry.NAMES + axis.x(time.toNanos()) - x) <= EDGE_REACH) {
            return Math.max(0, time.fromNanos());
        }
        if (Math.abs(TimelineGeometry.NAMES + axis.x(time.fromNanos()) - x) <= EDGE_REACH) {
            return Math.min(axis.length(), time.toNanos());
        }
        return null;
    }

    /** Rounded to less than a pixel, so that the filter reads well as a chip and on a command line. */
    private TimeRange rangeTo(double x) {
        TimeAxis axis = model.axis();
        long step = Ticks.roundStep(axis.nanosPerPixel() / 2.5);
        long time = axis.time(x - TimelineGeometry.NAMES);
        long from = Math.min(anchor, time) / step * step;
        long to = (Math.max(anchor, time) + step - 1) / step * step;
        return new TimeRange(from, Math.max(to, from + step));
    }
}
