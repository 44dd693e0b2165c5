package offbox.analysis.diff.stats;

import offbox.analysis.query.Side;

/**
 * Turns costs back into sample counts, which alone say how much noise there is.
 *
 * @param periodBefore the typical period of the before side
 * @param periodAfter that of the after side
 */
public record Sampling(double periodBefore, double periodAfter) {
    /** An empty side borrows the other's period. */
    public static Sampling of(long costBefore, long samplesBefore, long costAfter, long samplesAfter) {
        double before = costBefore > 0 ? (double) costBefore / samplesBefore : 0;
        double after = costAfter > 0 ? (double) costAfter / samplesAfter : 0;
        double either = Math.max(1, Math.max(before, after));
        return new Sampling(before > 0 ? before : either, after > 0 ? after : either);
    }

    /**
     * The cost that one sample stands for. With a fixed period this makes {@link #count} the number of samples. Where
     * perf varies the period, a few heavy samples count as few (Kish's effective size), and the tiny ones with which it
     * starts count as next to nothing.
     */
    double period(Tally tally, Side side) {
        return Math.max(tally.period(side), side == Side.BEFORE ? periodBefore : periodAfter);
    }

    double count(Tally tally, Side side) {
        return tally.cost(side) / period(tally, side);
    }

    /** Of the logarithm of after ÷ before. */
    double variance(Tally tally) {
        return 1 / (count(tally, Side.BEFORE) + 0.5) + 1 / (count(tally, Side.AFTER) + 0.5);
    }
}
