package offbox.analysis.query;

import offbox.profile.Profile;

/** From {@code fromNanos} up to but not including {@code toNanos}, both counted from {@link Profile#startNanos()}. */
public record TimeRange(long fromNanos, long toNanos) {
    public static final long NO_START = Long.MIN_VALUE;
    public static final long NO_END = Long.MAX_VALUE;
    public static final TimeRange ALL = new TimeRange(NO_START, NO_END);

    public TimeRange {
        if (toNanos < fromNanos) {
            throw new IllegalArgumentException("a time range cannot end before it starts");
        }
    }

    /** The range between two times on the recording's clock. */
    public static TimeRange onClock(Profile profile, long start, long end) {
        return new TimeRange(start - profile.startNanos(), end - profile.startNanos());
    }

    public boolean isAll() {
        return fromNanos == NO_START && toNanos == NO_END;
    }

    /** The start on the recording's clock. */
    public long start(Profile profile) {
        return shift(fromNanos, profile.startNanos());
    }

    /** The end on the recording's clock. */
    public long end(Profile profile) {
        return shift(toNanos, profile.startNanos());
    }

    private static long shift(long nanos, long origin) {
        if (nanos == NO_START || nanos == NO_END) {
            return nanos;
        }
        return origin > 0 && nanos > NO_END - origin ? NO_END : nanos + origin;
    }
}
