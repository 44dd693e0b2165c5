package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.query.TimeRange;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.text.Units;

/**
 * The stretch of a recording that is spread over some pixels. Times count from the recording's start.
 *
 * @param length of the whole recording
 */
public record TimeAxis(long from, long to, long length, double width) {
    private static final long SHORTEST_VIEW = 1000;
    private static final double PIXELS_PER_TICK = 84;

    /** A labelled time on a ruler. */
    public record Tick(long time, String label) {}

    /** Shows as much of {@code wanted} as lies in the recording. */
    public static TimeAxis of(Profile profile, TimeRange wanted, double width) {
        long length = profile.endNanos() - profile.startNanos() + 1;
        long from = Math.max(0, wanted.fromNanos());
        long to = Math.min(length, wanted.toNanos());
        return from < to ? new TimeAxis(from, to, length, Math.max(1, width)) : of(profile, TimeRange.ALL, width);
    }

    /** False for folded stacks, and for a recording made without time stamps. */
    public static boolean hasTimes(Profile profile) {
        return profile.endNanos() > profile.startNanos()
                && profile.events().stream().noneMatch(event -> event.kind() == Event.Kind.FOLDED);
    }

    /** "1.250 s", with as many decimals as it takes to tell times {@code resolution} apart. */
    public static String seconds(long time, long resolution) {
        int decimals = 0;
        for (long unit = 1_000_000_000; unit > Math.max(1, resolution); unit /= 10) {
            decimals++;
        }
        return Units.fixed(time / 1e9, decimals) + " s";
    }

    /** The least of 1, 2, 5, 10, 20 and so on that is at least {@code least}. */
    public static long roundStep(double least) {
        long decade = 1;
        while (decade * 5.0 < least) {
            decade *= 10;
        }
        return decade >= least ? decade : decade * (decade * 2.0 >= least ? 2 : 5);
    }

    public List<Tick> ticks() {
        long step = roundStep(nanosPerPixel() * PIXELS_PER_TICK);
        List<Tick> ticks = new ArrayList<>();
        for (long time = (from + step - 1) / step * step; time < to; time += step) {
            ticks.add(new Tick(time, seconds(time, step)));
        }
        return ticks;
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
        return seconds(time, Math.round(nanosPerPixel()));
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
