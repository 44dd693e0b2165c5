package offbox.analysis.diff.stats;

import org.apache.commons.statistics.descriptive.Median;

/** The median, of an array that stays as it is. */
final class Middle {
    private static final Median MEDIAN = Median.withDefaults().withCopy(true);

    private Middle() {}

    static double of(double[] values) {
        return MEDIAN.evaluate(values);
    }
}
