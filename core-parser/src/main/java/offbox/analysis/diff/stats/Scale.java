package offbox.analysis.diff.stats;

/**
 * The factor by which the after side is divided before it is judged.
 *
 * @param interval the factor's own uncertainty
 */
public record Scale(double factor, Basis basis, RatioInterval interval) {
    public enum Basis {
        /** The functions that moved alike. */
        COMMON_FACTOR,
        /** The ratio of the totals. */
        TOTALS,
        /** Absolute costs were asked for. */
        ABSOLUTE,
        /** A common factor was asked for, but too few functions have enough samples. */
        TOO_FEW_FUNCTIONS,
        /** Durations are measured, not sampled, and a faster machine does not shorten a wait. */
        DURATIONS,
        /** The sides differ in how many seconds, or how many spans, they cover. */
        EXTENTS
    }

    public static Scale ofExtents(double factor) {
        return new Scale(factor, Basis.EXTENTS, new RatioInterval(factor, factor));
    }

    public static Scale one(Basis basis) {
        return new Scale(1, basis, new RatioInterval(1, 1));
    }

    /** Whether everything moved by more than noise. */
    public boolean significant() {
        return interval.low() > 1 || interval.high() < 1;
    }
}
