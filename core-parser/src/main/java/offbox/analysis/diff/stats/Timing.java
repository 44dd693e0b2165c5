package offbox.analysis.diff.stats;

import offbox.analysis.query.Side;

/**
 * What the system calls or waits of some call paths say about a change. Calls are only ever compared with those of the
 * same path; the scores of paths add up to that of a function (a stratified permutation test). There are three scores,
 * because time grows in three ways: more calls, slower typical calls, and a few very slow ones.
 */
public final class Timing implements Summable<Timing> {
    /** Timers and caches shift whole runs by a little, however steady the calls within a run are. */
    private static final double LEAST_CHANGE = 0.05;

    /** How much wider Student's 95 % interval is than the normal one, if the spread comes from just two values. */
    private static final double ONE_DEGREE_OF_FREEDOM = 12.71 / 1.96;

    private static final int TESTS = 3;
    private static final double MOST_CERTAIN = 1e6;

    long before;
    long after;
    private long calls;
    private double varianceBefore;
    private double varianceAfter;
    private final Score count = new Score();
    private final Score rank = new Score();
    private final Score mean = new Score();

    private static final class Score {
        double value;
        double variance;

        /** The nanoseconds of change that this test is about. */
        double effect;

        void add(double value, double variance, double effect) {
            this.value += value;
            this.variance += variance;
            this.effect += effect;
        }

        void add(Score other) {
            add(other.value, other.variance, other.effect);
        }

        double pValue(double direction, double leastEffect) {
            boolean explains = value * direction > 0 && effect * direction >= leastEffect && variance > 0;
            return explains ? Normal.pValue(value / Math.sqrt(variance)) : 1;
        }
    }

    private record Moments(int count, long sum, double mean, double squaredDeviations) {
        static Moments of(long[] values) {
            long sum = 0;
            for (long value : values) {
                sum += value;
            }
            double mean = (double) sum / Math.max(1, values.length);
            double squaredDeviations = 0;
            for (long value : values) {
                squaredDeviations += (value - mean) * (value - mean);
            }
            return new Moments(values.length, sum, mean, squaredDeviations);
        }

        /** Of one call. A single call tells nothing of it, and is taken to vary as much as it lasts. */
        double variance() {
            return count < 2 ? mean * mean : squaredDeviations / (count - 1);
        }
    }

    /** One call path; the durations are sorted. */
    public static Timing ofCalls(long[] before, long[] after) {
        Moments first = Moments.of(before);
        Moments second = Moments.of(after);
        Timing timing = new Timing();
        timing.before = first.sum;
        timing.after = second.sum;
        timing.calls = (long) before.length + after.length;
        timing.varianceBefore = first.count * first.variance();
        timing.varianceAfter = second.count * second.variance();
        if (first.count == 1 && second.count == 1) {
            // Two lone calls that agree, such as one long sleep on each side, must not blur their callers' intervals.
            double variance = Math.pow(ONE_DEGREE_OF_FREEDOM * (second.mean - first.mean), 2) / 2;
            timing.varianceBefore = Math.min(timing.varianceBefore, variance);
            timing.varianceAfter = Math.min(timing.varianceAfter, variance);
        }
        if (first.count != second.count) {
            timing.compareCounts(first, second);
        }
        if (first.count > 0 && second.count > 0) {
            timing.compareDurations(before, after, first, second);
        }
        return timing;
    }

    /** A call path on the CPU, as wall-clock time has them beside the waits. */
    public static Timing ofSamples(Tally tally) {
        Timing timing = new Timing();
        timing.before = tally.before;
        timing.after = tally.after;
        timing.varianceBefore = tally.before * tally.period(Side.BEFORE);
        timing.varianceAfter = tally.after * tally.period(Side.AFTER);
        timing.calls = Math.round(tally.before / Math.max(1, tally.period(Side.BEFORE))
                + tally.after / Math.max(1, tally.period(Side.AFTER)));
        double change = (double) tally.after - tally.before;
        timing.count.add(change, timing.varianceBefore + timing.varianceAfter, change);
        return timing;
    }

    private void compareCounts(Moments first, Moments second) {
        double typical = (double) (before + after) / calls;
        double change = (second.count - first.count) * typical;
        // Paths with equal counts are left out, lest one long wait drown the rest; the others vary all the more.
        double chanceOfTie = calls % 2 == 0 ? 1 / Math.sqrt(Math.PI * (calls / 2.0 + 0.25)) : 0;
        count.add(change, calls * typical * typical / (1 - chanceOfTie), change);
        varianceBefore += first.count * first.mean * first.mean;
        varianceAfter += second.count * second.mean * second.mean;
    }

    private void compareDurations(long[] before, long[] after, Moments first, Moments second) {
        double pairs = (double) first.count * second.count;
        double weight = 2 * pairs / calls;
        double shift = second.mean - first.mean;
        double pooledVariance =
                (first.squaredDeviations + second.squaredDeviations + shift * shift * pairs / calls) / (calls - 1);
        // Where one side has few calls, an outlier among them shows only in that side's own variance.
        double ownVariances = first.variance() / first.count + second.variance() / second.count;
        double shiftVariance = Math.max(pooledVariance * calls / pairs, calls > 2 ? ownVariances : 0);
        mean.add(weight * shift, weight * weight * shiftVariance, weight * shift);

        double rankWeight = weight * Math.sqrt(pooledVariance);
        rank.add(
                rankWeight * (slowerPairs(before, after) / pairs - 0.5),
                rankWeight * rankWeight * (calls + 1) / (12 * pairs),
                weight * (after[after.length / 2] - before[before.length / 2]));
    }

    /** Mann and Whitney's U: in how many pairs of calls the later recording's is the slower, ties counting half. */
    private static double slowerPairs(long[] before, long[] after) {
        double pairs = 0;
        int shorter = 0;
        int notLonger = 0;
        for (long duration : after) {
            while (shorter < before.length && before[shorter] < duration) {
                shorter++;
            }
            while (notLonger < before.length && before[notLonger] <= duration) {
                notLonger++;
            }
            pairs += (shorter + notLonger) / 2.0;
        }
        return pairs;
    }

    @Override
    public void add(Timing other) {
        before += other.before;
        after += other.after;
        calls += other.calls;
        varianceBefore += other.varianceBefore;
        varianceAfter += other.varianceAfter;
        count.add(other.count);
        rank.add(other.rank);
        mean.add(other.mean);
    }

    /** Already corrected for there being three tests. A test counts only if it explains which way the total went. */
    double pValue() {
        double leastEffect = LEAST_CHANGE * Math.min(before, after);
        if (Math.abs(after - before) < leastEffect) {
            return 1;
        }
        double direction = Long.signum(after - before);
        double least = Math.min(
                count.pValue(direction, leastEffect),
                Math.min(rank.pValue(direction, leastEffect), mean.pValue(direction, leastEffect)));
        return Math.min(1, TESTS * least);
    }

    /** No score of n calls lies more than √n deviations out. */
    double leastPValue() {
        return TESTS * Normal.pValue(Math.sqrt((double) calls));
    }

    /** Each total as the count of equal parts that would be as noisy as it is. */
    public CountEvidence evidence() {
        double partsBefore = parts(before, varianceBefore);
        double partsAfter = parts(after, varianceAfter);
        double odds = before == 0 || after == 0 ? 1 : (before / partsBefore) / (after / partsAfter);
        return new CountEvidence(partsBefore, partsAfter, odds);
    }

    private static double parts(long total, double variance) {
        return total == 0 ? 0 : Math.min(MOST_CERTAIN, (double) total * total / variance);
    }
}
