package offbox.analysis.diff;

import offbox.analysis.query.Side;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;

/**
 * How much each side covers, where that differs by design: the seconds of two time ranges, or the spans of two choices.
 *
 * @param noun what is counted: "second"; empty if the sides are taken as they are
 */
public record Extents(double before, double after, String noun) {
    static final Extents EQUAL = new Extents(1, 1, "");

    private static final String SECOND = "second";
    private static final double NANOS_PER_SECOND = 1e9;
    /** Halves differ by a nanosecond, and the last range of a recording by a sample. */
    private static final double TOLERANCE = 0.01;

    static Extents inSeconds(double nanosBefore, double nanosAfter) {
        boolean differ = nanosBefore > 0 && nanosAfter > 0 && Math.abs(nanosAfter / nanosBefore - 1) > TOLERANCE;
        return differ ? new Extents(nanosBefore / NANOS_PER_SECOND, nanosAfter / NANOS_PER_SECOND, SECOND) : EQUAL;
    }

    /** How many nanoseconds of a profile lie in a range. */
    static long lengthOf(TimeRange range, Profile profile) {
        return Math.max(
                0,
                Math.min(range.toNanos(), profile.endNanos() - profile.startNanos() + 1)
                        - Math.max(0, range.fromNanos()));
    }

    /** Ranges of two recordings that are open at the end only cut off the start, and say nothing of a rate. */
    static boolean areTwoRanges(TimeRange before, TimeRange after) {
        return !before.equals(after) && before.toNanos() != TimeRange.NO_END && after.toNanos() != TimeRange.NO_END;
    }

    public boolean differ() {
        return !noun.isEmpty();
    }

    public boolean areSeconds() {
        return noun.equals(SECOND);
    }

    public double of(Side side) {
        return side == Side.BEFORE ? before : after;
    }
}
