package offbox.analysis.diff.stats;

import org.apache.commons.statistics.distribution.BetaDistribution;

/**
 * Two counts, taken as a binomial split of their sum. Counts need not be whole: they are discounted for uneven periods
 * and for the uncertainty of the common factor.
 *
 * @param evenOdds what after ÷ before is expected to be if nothing changed
 */
record CountEvidence(double before, double after, double evenOdds) implements Change.Basis {
    private static final double TAIL = 0.025;

    /** From here on both counts are so large that their log ratio is normal. */
    private static final double LARGE = 5000;

    /** The two-sided p-value of the exact binomial test. */
    double pValue() {
        double afterShare = evenOdds / (1 + evenOdds);
        double tail =
                after > before * evenOdds ? atLeast(after, before, afterShare) : atLeast(before, after, 1 - afterShare);
        return Math.min(1, 2 * tail);
    }

    /** The p-value if all samples had fallen on the less likely side: no outcome gives a smaller one. */
    double leastPValue() {
        return 2 * Math.pow(Math.min(1, evenOdds) / (1 + evenOdds), before + after);
    }

    /** Clopper and Pearson's interval, as a ratio to the even odds. */
    @Override
    public RatioInterval interval() {
        if (before > LARGE && after > LARGE) {
            double spread = Math.exp(Normal.quantile(2 * TAIL) * Math.sqrt(1 / before + 1 / after));
            return new RatioInterval(1 / spread, spread).times(after / before / evenOdds);
        }
        return new RatioInterval(lowestOdds(after, before), 1 / lowestOdds(before, after)).times(1 / evenOdds);
    }

    private static double atLeast(double hits, double misses, double chance) {
        return hits <= 0 ? 1 : BetaDistribution.of(hits, misses + 1).cumulativeProbability(chance);
    }

    private static double lowestOdds(double hits, double misses) {
        if (hits <= 0) {
            return 0;
        }
        double share = BetaDistribution.of(hits, misses + 1).inverseCumulativeProbability(TAIL);
        return share / (1 - share);
    }
}
