package offbox.analysis.diff.stats;

import java.util.Arrays;

/** Holds the chance of any false alarm among many tests to 5 %. */
final class FalseAlarms {
    static final double CHANCE = 0.05;

    private FalseAlarms() {}

    /**
     * The p-value at or below which a test counts: Bonferroni's bound, with Tarone's refinement that tests which could
     * not reach it anyway are left out. Thousands of functions with two samples each thus cost the others no power.
     *
     * @param leastPValues for each test, the smallest p-value that any outcome would have given
     */
    static double threshold(double[] leastPValues) {
        double[] sorted = leastPValues.clone();
        Arrays.sort(sorted);
        int tests = 1;
        while (tests < sorted.length && sorted[tests] <= CHANCE / tests) {
            tests++;
        }
        return CHANCE / tests;
    }
}
