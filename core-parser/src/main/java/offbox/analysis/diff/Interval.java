package offbox.analysis.diff;

/** A 95 % confidence interval for a ratio. The upper end is infinite where nothing was seen before. */
public record Interval(double low, double high) {
    static final Interval UNBOUNDED = new Interval(0, Double.POSITIVE_INFINITY);

    Interval times(double factor) {
        return new Interval(low * factor, high * factor);
    }
}
