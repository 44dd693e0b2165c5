package offbox.analysis.diff.stats;

import org.apache.commons.statistics.distribution.NormalDistribution;

/** Two-sided tails of the standard normal distribution. */
final class Normal {
    private static final NormalDistribution STANDARD = NormalDistribution.of(0, 1);

    private Normal() {}

    static double pValue(double z) {
        return 2 * STANDARD.survivalProbability(Math.abs(z));
    }

    static double quantile(double pValue) {
        return STANDARD.inverseSurvivalProbability(pValue / 2);
    }
}
