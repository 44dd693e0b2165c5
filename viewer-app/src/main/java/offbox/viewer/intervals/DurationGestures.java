package offbox.viewer.intervals;

import java.util.Set;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.viewer.state.IntervalActions;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.timeline.CauseCard;
import offbox.viewer.timeline.HoverText;
import offbox.viewer.timeline.TimeAxis;
import offbox.viewer.widgets.Menus;
import org.jspecify.annotations.Nullable;

/** What the pointer and the keyboard do in the duration chart. */
final class DurationGestures {
    /** A drag that is shorter than this in one direction does not filter in that direction. */
    private static final double LEAST_DRAG = 5;

    private static final long NARROWEST_ZOOM_NANOS = 1000;
    private static final double ZOOM_PER_PIXEL = 0.005;

    private final DurationChart chart;
    private final RecordingState state;
    private final CauseCard card;
    private final Region dragBox;
    private @Nullable Point2D pressed;
    private int hovered = Selection.NOTHING;

    private DurationGestures(DurationChart chart, RecordingState state) {
        this.chart = chart;
        this.state = state;
        card = new CauseCard(state, chart);
        dragBox = chart.overlay("filter-box");
    }

    static void install(DurationChart chart, RecordingState state) {
        DurationGestures gestures = new DurationGestures(chart, state);
        chart.setOnMouseMoved(gestures::hover);
        chart.setOnMouseExited(event -> gestures.hovered = Selection.NOTHING);
        chart.setOnMousePressed(gestures::press);
        chart.setOnMouseDragged(gestures::drag);
        chart.setOnMouseReleased(gestures::release);
        chart.setOnScroll(gestures::scroll);
        chart.setOnZoom(pinch -> gestures.zoom(1 / pinch.getZoomFactor(), chart.valueX(pinch.getX())));
        chart.setOnKeyPressed(gestures::key);
        Menus.onRequest(chart, () -> IntervalActions.withFunction(state, chart));
    }

    private void hover(MouseEvent event) {
        Scatter scatter = chart.scatter();
        int row = scatter == null ? Selection.NOTHING : scatter.callAt(event.getX(), event.getY());
        chart.setCursor(row == Selection.NOTHING ? Cursor.DEFAULT : Cursor.HAND);
        if (scatter == null || row == Selection.NOTHING) {
            card.hide();
        } else {
            if (row != hovered) {
                describe(scatter.data, row);
            }
            card.showAt(event.getX(), event.getY());
        }
        hovered = row;
    }

    private void describe(IntervalData data, int row) {
        var interval = new Selection.Interval(data.kind(), row);
        card.describe(
                HoverText.ofInterval(data.analyzer(), interval, TimeAxis.across(state, chart.getWidth())),
                data.analyzer().equals(state.analyzer()) ? interval : null);
    }

    private void press(MouseEvent event) {
        chart.requestFocus();
        pressed = event.getButton() == MouseButton.PRIMARY ? new Point2D(event.getX(), event.getY()) : null;
        Scatter scatter = chart.scatter();
        if (event.getButton() == MouseButton.SECONDARY && scatter != null && hovered != Selection.NOTHING) {
            scatter.data.selectIn(state, hovered);
            card.hide();
        }
    }

    private void drag(MouseEvent event) {
        if (pressed != null && (isWide(pressed, event) || isTall(pressed, event))) {
            card.hide();
            boolean wide = isWide(pressed, event);
            boolean tall = isTall(pressed, event);
            chart.cover(
                    dragBox,
                    wide ? pressed.getX() : 0,
                    tall ? pressed.getY() : 0,
                    wide ? event.getX() : chart.getWidth(),
                    tall ? event.getY() : chart.getHeight());
        }
    }

    private void release(MouseEvent event) {
        Point2D start = pressed;
        Scatter scatter = chart.scatter();
        pressed = null;
        dragBox.setVisible(false);
        if (start == null || scatter == null) {
            return;
        }
        int row = scatter.callAt(event.getX(), event.getY());
        if (isWide(start, event) || isTall(start, event)) {
            state.update(query -> boxed(query, scatter, start, event));
        } else if (row != Selection.NOTHING) {
            scatter.data.selectIn(state, row);
        } else if (event.getClickCount() == 2) {
            state.visibleRangeProperty().set(TimeRange.ALL);
            state.update(query -> query.withTime(TimeRange.ALL).withDuration(scatter.data.kind(), DurationRange.ALL));
        }
    }

    private Query boxed(Query query, Scatter scatter, Point2D start, MouseEvent end) {
        Query boxed = query;
        if (isWide(start, end)) {
            long from = (long) chart.valueX(Math.min(start.getX(), end.getX()));
            long to = (long) chart.valueX(Math.max(start.getX(), end.getX())) + 1;
            boxed = boxed.withTime(new TimeRange(Math.max(0, from), Math.max(1, to)));
        }
        double low = chart.valueY(Math.max(start.getY(), end.getY()));
        double high = chart.valueY(Math.min(start.getY(), end.getY()));
        return isTall(start, end) ? between(boxed, scatter, low, high) : boxed;
    }

    /** In lanes a box chooses names, and durations too if it stays inside one lane. */
    private static Query between(Query query, Scatter scatter, double low, double high) {
        IntervalKind kind = scatter.data.kind();
        Lanes lanes = scatter.lanes;
        DurationIndex index = scatter.data.index();
        if (lanes == null) {
            return query.withDuration(kind, durations(index, low, high));
        }
        if (lanes.names().isEmpty()) {
            return query;
        }
        // The foot of one lane is the top of the next.
        double inside = Math.min(high, low + 1e-9);
        int first = lanes.laneAt(high);
        int last = lanes.laneAt(inside);
        Query named = query.withLabel(kind.nameKey(), Set.copyOf(lanes.names().subList(first, last + 1)));
        return first == last
                ? named.withDuration(kind, durations(index, lanes.decadeAt(inside), lanes.decadeAt(high)))
                : named;
    }

    /** A box that reaches an end of the scale is open there. */
    private static DurationRange durations(DurationIndex index, double low, double high) {
        return new DurationRange(
                low <= index.lowestDecade() ? 0 : DurationIndex.nanosAt(low),
                high >= index.highestDecade() ? Long.MAX_VALUE : DurationIndex.nanosAt(high));
    }

    private void scroll(ScrollEvent event) {
        if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
            pan(-event.getDeltaX() / chart.area().getWidth());
        } else if (chart.laneBar.isVisible() && !event.isShortcutDown()) {
            scrollLanes(-event.getDeltaY() / 40);
        } else {
            zoom(Math.exp(-event.getDeltaY() * ZOOM_PER_PIXEL), chart.valueX(event.getX()));
        }
        card.hide();
        event.consume();
    }

    private void key(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        double middle = chart.valueX(chart.area().getCenterX());
        switch (event.getCode()) {
            case PLUS, ADD, EQUALS -> zoom(0.5, middle);
            case MINUS, SUBTRACT -> zoom(2, middle);
            case LEFT -> pan(-0.2);
            case RIGHT -> pan(0.2);
            case UP -> scrollLanes(-1);
            case DOWN -> scrollLanes(1);
            case HOME -> state.visibleRangeProperty().set(TimeRange.ALL);
            case ENTER -> selectSlowest();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void selectSlowest() {
        Scatter scatter = chart.scatter();
        if (scatter != null && scatter.points.size() > 0) {
            IntervalTable table = scatter.data.table();
            int slowest = scatter.points.row(0);
            for (int item = 1; item < scatter.points.size(); item++) {
                int row = scatter.points.row(item);
                slowest = table.duration(row) > table.duration(slowest) ? row : slowest;
            }
            scatter.data.selectIn(state, slowest);
        }
    }

    private void scrollLanes(double lanes) {
        chart.laneBar.setValue(Math.max(0, Math.min(chart.laneBar.getMax(), chart.laneBar.getValue() + lanes)));
    }

    private void zoom(double factor, double pivot) {
        TimeRange range = chart.visibleRange();
        long width = range.toNanos() - range.fromNanos();
        long wanted = Math.max(NARROWEST_ZOOM_NANOS, (long) (width * factor));
        show((long) (pivot - (pivot - range.fromNanos()) * wanted / width), wanted);
    }

    private void pan(double share) {
        TimeRange range = chart.visibleRange();
        long width = range.toNanos() - range.fromNanos();
        show(range.fromNanos() + (long) (share * width), width);
    }

    private void show(long from, long width) {
        long start = Math.max(0, Math.min(from, chart.length() - width));
        state.visibleRangeProperty().set(width >= chart.length() ? TimeRange.ALL : new TimeRange(start, start + width));
    }

    private static boolean isWide(Point2D start, MouseEvent end) {
        return Math.abs(end.getX() - start.getX()) >= LEAST_DRAG;
    }

    private static boolean isTall(Point2D start, MouseEvent end) {
        return Math.abs(end.getY() - start.getY()) >= LEAST_DRAG;
    }
}
