package offbox.analysis.diff.stats;

/** A 95 % confidence interval for a ratio. The upper end is infinite where nothing was seen before. */
public record RatioInterval(double low, double high) {
    static final RatioInterval UNBOUNDED = new RatioInterval(0, Double.POSITIVE_INFINITY);

    RatioInterval times(double factor) {
        return new RatioInterval(low * factor, high * factor);
    }
}
