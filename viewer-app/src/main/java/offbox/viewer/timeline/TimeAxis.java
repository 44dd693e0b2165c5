package offbox.viewer.timeline;

import java.util.List;
import javafx.scene.input.KeyCode;
import javafx.scene.input.ScrollEvent;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;
import offbox.viewer.chart.Tick;
import offbox.viewer.chart.Ticks;
import offbox.viewer.state.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of a recording that is spread over some pixels. Times count from the recording's start.
 *
 * @param length of the whole recording
 */
public record TimeAxis(long from, long to, long length, double width) {
    /** The room for names at the left of every time axis in the window. */
    public static final double LEFT = 208;

    /** The room for a scroll bar at its right. */
    public static final double RIGHT = 10;

    public static final double ZOOM_STEP = 1.6;
    private static final long SHORTEST_VIEW = 1000;
    private static final double WHEEL_PIXELS_PER_DOUBLING = 100;
    private static final double PAN_SHARE = 0.15;

    /** The shared zoom in a pane of this width. */
    public static TimeAxis across(RecordingState state, double paneWidth) {
        return of(state.profile(), state.visibleRangeProperty().get(), Math.floor(paneWidth - LEFT - RIGHT));
    }

    /** Shows as much of {@code wanted} as lies in the recording. */
    public static TimeAxis of(Profile profile, TimeRange wanted, double width) {
        long length = profile.endNanos() - profile.startNanos() + 1;
        long from = Math.max(0, wanted.fromNanos());
        long to = Math.min(length, wanted.toNanos());
        return from < to ? new TimeAxis(from, to, length, Math.max(1, width)) : of(profile, TimeRange.ALL, width);
    }

    public List<Tick> ticks() {
        return Ticks.time(from, to - 1, width);
    }

    /** In the pane: whole pixels, and not so far outside that a rectangle would be slow to draw. */
    public double paneX(long time) {
        return LEFT + Math.rint(Math.max(-2, Math.min(width + 2, x(time))));
    }

    /** The view after a key that pans or zooms; null after any other. */
    public @Nullable TimeRange after(KeyCode key) {
        return switch (key) {
            case LEFT -> panned(-width * PAN_SHARE);
            case RIGHT -> panned(width * PAN_SHARE);
            case PLUS, EQUALS, ADD -> zoomed(ZOOM_STEP, width / 2);
            case MINUS, SUBTRACT -> zoomed(1 / ZOOM_STEP, width / 2);
            case DIGIT0, NUMPAD0 -> TimeRange.ALL;
            default -> null;
        };
    }

    /** The view after a turn of the wheel; null if that should scroll up or down instead. */
    public @Nullable TimeRange after(ScrollEvent wheel, boolean canScroll) {
        boolean sideways = Math.abs(wheel.getDeltaX()) > Math.abs(wheel.getDeltaY());
        if (sideways || wheel.isShiftDown()) {
            return panned(-(sideways ? wheel.getDeltaX() : wheel.getDeltaY()));
        }
        return canScroll && !wheel.isShortcutDown()
                ? null
                : zoomed(Math.pow(2, wheel.getDeltaY() / WHEEL_PIXELS_PER_DOUBLING), Math.max(0, wheel.getX() - LEFT));
    }

    public double nanosPerPixel() {
        return (to - from) / width;
    }

    public double x(long time) {
        return ((double) time - from) / nanosPerPixel();
    }

    /** Beyond either edge, the time of that edge. */
    public long time(double x) {
        return Math.max(from, Math.min(to, from + Math.round(x * nanosPerPixel())));
    }

    public String label(long time) {
        return Ticks.seconds(time, Math.round(nanosPerPixel()));
    }

    public boolean isZoomed() {
        return to - from < length;
    }

    /** Magnified by {@code factor}, with the time at {@code x} staying in place. */
    public TimeRange zoomed(double factor, double x) {
        long span = Math.max(SHORTEST_VIEW, Math.round((to - from) / factor));
        return placed(time(x) - Math.round(span * x / width), span);
    }

    public TimeRange panned(double pixels) {
        return placed(from + Math.round(pixels * nanosPerPixel()), to - from);
    }

    /** A view of a range, with a margin on both sides. */
    public TimeRange around(TimeRange range) {
        long start = Math.max(0, range.fromNanos());
        long end = Math.min(length, range.toNanos());
        long span = Math.max(SHORTEST_VIEW, (end - start) + (end - start) / 5);
        return placed(start + (end - start - span) / 2, span);
    }

    private TimeRange placed(long start, long span) {
        if (span >= length) {
            return TimeRange.ALL;
        }
        long inside = Math.max(0, Math.min(length - span, start));
        return new TimeRange(inside, inside + span);
    }
}
