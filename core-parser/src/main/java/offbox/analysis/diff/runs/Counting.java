package offbox.analysis.diff.runs;

import java.util.stream.IntStream;
import offbox.analysis.query.Measure;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import org.apache.commons.numbers.core.ArithmeticUtils;

/**
 * How the costs of a profile that holds only sums, as folded stacks do, are to be read.
 *
 * @param unit what counts with decimals were multiplied by when they were read
 * @param period the cost that one sample stands for: 1 if the counts are samples, and 0 if the profile has real samples
 */
public record Counting(long unit, long period) {
    private static final Counting SAMPLED = new Counting(1, 0);
    /** So many counts share no divisor by chance, or by being round numbers. */
    private static final int MANY_LINES = 20;

    private static final int SOME_LINES = 10;
    private static final long LARGE_DIVISOR = 10_000;
    /** Nobody's rarest stacks have so many samples. */
    private static final long LEAST_WEIGHT = 50;
    /** More samples than this, in a few stacks that all have thousands, are taken for weights. */
    private static final long MOST_SAMPLES = 10_000_000;
    /** Where nothing tells how many samples weights stand for: a short recording. */
    private static final long ASSUMED_SAMPLES = 2000;

    /** Whether the counts are cycles, nanoseconds or the like. */
    public boolean isWeights() {
        return period > 1;
    }

    /**
     * A profile has many stacks that were seen just once. If these have a count of 1, the counts are samples. Otherwise
     * their count is the period.
     */
    static Counting of(Profile profile, Measure measure) {
        if (!profile.isSummed() || measure.event() == Measure.NO_EVENT) {
            return SAMPLED;
        }
        long unit = Math.max(1, profile.events().get(measure.event()).period());
        SampleTable rows = profile.samples();
        long[] counts = IntStream.range(0, rows.size())
                .filter(row -> rows.event(row) == measure.event() && rows.period(row) > 0)
                .mapToLong(rows::period)
                .sorted()
                .toArray();
        return new Counting(unit, counts.length == 0 ? 1 : Math.max(1, period(counts, unit > 1)));
    }

    private static long period(long[] counts, boolean hasDecimals) {
        long divisor = 0;
        long total = 0;
        for (long count : counts) {
            divisor = ArithmeticUtils.gcd(divisor, count);
            total += count;
        }
        if (counts.length >= SOME_LINES && divisor >= LARGE_DIVISOR) {
            return divisor;
        }
        // Not the smallest, since perf starts with tiny periods before it finds the one that gives its frequency.
        long rare = counts[counts.length / 4];
        boolean manyAlike = counts.length >= MANY_LINES && rare <= 2 * counts[counts.length / 8];
        if (manyAlike && rare >= LEAST_WEIGHT && total / rare > 2L * counts.length) {
            return rare;
        }
        boolean weights = hasDecimals || (total > MOST_SAMPLES && rare >= LARGE_DIVISOR / 10);
        long assumed = weights ? Math.min(rare, total / ASSUMED_SAMPLES) : 1;
        return counts.length >= MANY_LINES && counts[0] == divisor ? Math.max(divisor, assumed) : assumed;
    }
}
