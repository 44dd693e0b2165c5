package offbox.viewer.timeline;

import java.util.List;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;
import offbox.viewer.chart.Tick;
import offbox.viewer.chart.Ticks;

/**
 * The stretch of a recording that is spread over some pixels. Times count from the recording's start.
 *
 * @param length of the whole recording
 */
public record TimeAxis(long from, long to, long length, double width) {
    private static final long SHORTEST_VIEW = 1000;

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

    double nanosPerPixel() {
        return (to - from) / width;
    }

    double x(long time) {
        return ((double) time - from) / nanosPerPixel();
    }

    /** Beyond either edge, the time of that edge. */
    long time(double x) {
        return Math.max(from, Math.min(to, from + Math.round(x * nanosPerPixel())));
    }

    String label(long time) {
        return Ticks.seconds(time, Math.round(nanosPerPixel()));
    }

    boolean isZoomed() {
        return to - from < length;
    }

    /** Magnified by {@code factor}, with the time at {@code x} staying in place. */
    TimeRange zoomed(double factor, double x) {
        long span = Math.max(SHORTEST_VIEW, Math.round((to - from) / factor));
        return placed(time(x) - Math.round(span * x / width), span);
    }

    TimeRange panned(double pixels) {
        return placed(from + Math.round(pixels * nanosPerPixel()), to - from);
    }

    /** A view of a range, with a margin on both sides. */
    TimeRange around(TimeRange range) {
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
