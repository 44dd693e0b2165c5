package offbox.analysis.diff.stats;

import org.apache.commons.statistics.distribution.TDistribution;

/** Two-sided tails of Student's t distribution. */
final class Student {
    private final TDistribution distribution;

    Student(int freedom) {
        distribution = TDistribution.of(freedom);
    }

    double pValue(double t) {
        return 2 * distribution.survivalProbability(Math.abs(t));
    }

    /** How many standard errors a 95 % interval reaches to either side. */
    double reach() {
        return distribution.inverseSurvivalProbability(FalseAlarms.CHANCE / 2);
    }
}
