package offbox.analysis.query;

/** The lengths of intervals to keep. Both ends are included. */
public record DurationRange(long minNanos, long maxNanos) {
    public static final DurationRange ALL = new DurationRange(0, Long.MAX_VALUE);

    public DurationRange {
        if (minNanos < 0 || maxNanos < minNanos) {
            throw new IllegalArgumentException("a duration range goes from zero or more upwards");
        }
    }

    public static DurationRange atLeast(long nanos) {
        return new DurationRange(nanos, Long.MAX_VALUE);
    }

    public boolean isAll() {
        return minNanos == 0 && maxNanos == Long.MAX_VALUE;
    }

    public boolean contains(long nanos) {
        return nanos >= minNanos && nanos <= maxNanos;
    }
}
