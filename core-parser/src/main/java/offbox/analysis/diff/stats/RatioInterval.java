package offbox.analysis.diff.stats;

/** A 95 % confidence interval for a ratio. The upper end is infinite where nothing was seen before. */
public record RatioInterval(double low, double high) {
    static final RatioInterval UNBOUNDED = new RatioInterval(0, Double.POSITIVE_INFINITY);

    RatioInterval times(double factor) {
        return new RatioInterval(low * factor, high * factor);
    }

    RatioInterval hull(RatioInterval other) {
        return new RatioInterval(Math.min(low, other.low), Math.max(high, other.high));
    }

    static RatioInterval around(double ratio, double logHalfWidth) {
        return new RatioInterval(ratio * Math.exp(-logHalfWidth), ratio * Math.exp(logHalfWidth));
    }
}
