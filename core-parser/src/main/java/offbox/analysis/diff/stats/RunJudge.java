package offbox.analysis.diff.stats;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import offbox.analysis.query.Side;
import org.jspecify.annotations.Nullable;

/**
 * Judges costs by how they vary between runs: a t-test of their logarithms, after each run's factor is taken out. A few
 * runs say little of one variance, so each is shrunk toward that of costs of like size. A change must also be beyond
 * sampling noise.
 */
public final class RunJudge {
    /** Costs of like size count as at most so many runs. With more, real runs raise false alarms. */
    private static final int TREND_FREEDOM = 4;
    /** A steady sleep says little about a read from disk that lasts as long. */
    private static final int TREND_FREEDOM_OF_DURATIONS = 1;
    /** Durations are taken to vary by at least this share. */
    private static final double LEAST_VARIATION = 0.02;
    /** A duration below this share of the whole is not judged. */
    private static final double LEAST_SHARE = 1e-5;

    private final RunCounts runs;
    private final Sampling sampling;
    private final boolean durations;
    private final double wholeCost;
    /** Those of the side before have a mean of 1. */
    private final double[] factors;

    private final Scale scale;
    /** Of the sums over all runs. */
    private final SampleJudge counts;

    private RunJudge(
            RunCounts runs, Sampling sampling, boolean durations, double[] totals, double[] found, Scale.Basis basis) {
        this.runs = runs;
        this.sampling = sampling;
        this.durations = durations;
        wholeCost = Math.max(runs.mean(totals, Side.BEFORE), runs.mean(totals, Side.AFTER));
        double unit = runs.mean(found, Side.BEFORE);
        factors = new double[found.length];
        Arrays.setAll(factors, run -> found[run] / unit);
        double factor = runs.mean(factors, Side.AFTER);
        double[] logs = new double[factors.length];
        Arrays.setAll(logs, run -> Math.log(factors[run]));
        double error = Math.sqrt(runs.variance(logs) * runs.differenceVariance());
        scale = new Scale(factor, basis, RatioInterval.around(factor, new Student(runs.freedom()).reach() * error));
        counts = new SampleJudge(sampling, Scale.ofExtents(factor * runs.after() / runs.before()));
    }

    /**
     * With a factor for each run, if the runs show one.
     *
     * @param functions the own cost of each function in each run
     * @param totals the whole cost of each run
     */
    public static RunJudge normalized(
            RunCounts runs, Sampling sampling, List<double[]> functions, double[] totals, Normalization normalization) {
        double[] found = switch (normalization) {
            case AUTO -> RunFactors.of(functions, runs, Math.max(sampling.periodBefore(), sampling.periodAfter()));
            case SHARE -> Arrays.stream(totals).allMatch(total -> total > 0) ? totals : null;
            case NONE -> null;
        };
        boolean auto = normalization == Normalization.AUTO;
        return found == null
                ? fixed(
                        runs,
                        sampling,
                        false,
                        totals,
                        Scale.one(auto ? Scale.Basis.TOO_FEW_FUNCTIONS : Scale.Basis.ABSOLUTE))
                : new RunJudge(
                        runs, sampling, false, totals, found, auto ? Scale.Basis.COMMON_FACTOR : Scale.Basis.TOTALS);
    }

    /**
     * With one known factor for all runs after.
     *
     * @param durations whether costs hold measured durations, which have no sampling noise
     */
    public static RunJudge fixed(RunCounts runs, Sampling sampling, boolean durations, double[] totals, Scale scale) {
        double[] factors = new double[runs.all()];
        Arrays.setAll(factors, run -> run < runs.before() ? 1 : scale.factor());
        return new RunJudge(runs, sampling, durations, totals, factors, scale.basis());
    }

    public Scale scale() {
        return scale;
    }

    /**
     * The chance of any false alarm is held for the list as a whole.
     *
     * @param family each item's sums over all runs
     * @param byRun an item's cost in each run. It is asked only for those that are large enough, or are looked at
     */
    public List<Change> judge(List<Tally> family, IntFunction<double[]> byRun) {
        // Callers that only pass a cost on have the same numbers as their callee, and are no further test.
        Map<DoubleBuffer, Test> distinct = new LinkedHashMap<>();
        @Nullable Test[] tests = new Test[family.size()];
        for (int item = 0; item < tests.length; item++) {
            Tally tally = family.get(item);
            if (leastPValue(tally) <= FalseAlarms.CHANCE) {
                double[] costs = byRun.apply(item);
                tests[item] = distinct.computeIfAbsent(DoubleBuffer.wrap(costs), key -> new Test(tally, costs));
            }
        }
        List<VarianceTrend.Point> points = new ArrayList<>();
        double[] leastPValues = new double[distinct.size()];
        for (Test test : distinct.values()) {
            leastPValues[points.size()] = leastPValue(test.tally);
            points.add(new VarianceTrend.Point(test.size, test.variance / test.leastVariance));
        }
        double threshold = FalseAlarms.threshold(leastPValues);
        Shrinkage shrinkage = new Shrinkage(new VarianceTrend(points, runs.freedom()));
        List<Change> changes = new ArrayList<>(tests.length);
        for (int item = 0; item < tests.length; item++) {
            Tally tally = family.get(item);
            Test test = tests[item];
            double before = (double) tally.before / runs.before();
            double after = (double) tally.after / runs.after();
            Verdict verdict = test != null && test.holds(shrinkage, threshold)
                    ? Verdict.ofRealChange(before, after, after > before * scale.factor())
                    : Verdict.SAME;
            changes.add(new Change(before, after, scale.factor(), verdict, new Spread(tally, byRun, item, shrinkage)));
        }
        return changes;
    }

    private double leastPValue(Tally tally) {
        if (durations) {
            return (double) (tally.before + tally.after) / runs.all() > LEAST_SHARE * wholeCost ? 0 : 1;
        }
        return counts.evidence(tally).leastPValue();
    }

    /** How one family's variances are drawn toward their trend. */
    private final class Shrinkage {
        final VarianceTrend trend;
        final int freedom;
        final Student student;

        Shrinkage(VarianceTrend trend) {
            this.trend = trend;
            int most = durations ? TREND_FREEDOM_OF_DURATIONS : TREND_FREEDOM;
            freedom = Math.min(Math.min(most, runs.freedom()), trend.points() / 2);
            student = new Student(runs.freedom() + freedom);
        }

        /** Of the logarithm of the ratio. */
        double error(Test test) {
            double typical = test.leastVariance * trend.excessAt(test.size);
            double shrunk = (freedom * typical + runs.freedom() * test.variance) / (freedom + runs.freedom());
            return Math.sqrt(Math.max(shrunk, test.leastVariance) * runs.differenceVariance());
        }
    }

    /** One item's costs, with the factors taken out. */
    private final class Test {
        final Tally tally;
        final double[] costs;
        final double size;
        final double variance;
        final double leastVariance;
        /** The logarithm of the ratio: that of the means or the mean of those of the runs, whichever is smaller. */
        final double effect;

        Test(Tally tally, double[] measured) {
            this.tally = tally;
            costs = new double[measured.length];
            Arrays.setAll(costs, run -> measured[run] / factors[run]);
            size = Arrays.stream(costs).sum() / costs.length;
            double period =
                    Math.max(sampling.period(tally, Side.BEFORE), sampling.period(tally, Side.AFTER) / scale.factor());
            // A run in which it has no cost needs a logarithm too.
            double offset = Math.max(Double.MIN_NORMAL, durations ? LEAST_VARIATION * size : period / 2);
            double[] logs = new double[costs.length];
            Arrays.setAll(logs, run -> Math.log(costs[run] + offset));
            variance = runs.variance(logs);
            double sum = (double) (tally.before + tally.after);
            leastVariance = durations
                    ? LEAST_VARIATION * LEAST_VARIATION + tally.samplingVariance() * runs.all() / Math.max(1, sum * sum)
                    : (sampling.period(tally, Side.BEFORE) + sampling.period(tally, Side.AFTER) / scale.factor())
                            / 2
                            / (size + offset);
            double ofLogs = runs.difference(logs);
            double ofMeans = Math.log(ratio());
            effect = ofLogs * ofMeans > 0 ? Math.min(Math.abs(ofLogs), Math.abs(ofMeans)) : 0;
        }

        double ratio() {
            return (double) tally.after / runs.after() / scale.factor() / ((double) tally.before / runs.before());
        }

        boolean holds(Shrinkage shrinkage, double threshold) {
            return shrinkage.student.pValue(effect / shrinkage.error(this)) <= threshold
                    && (!dependsOnCounts() || counts.evidence(tally).pValue() <= threshold);
        }

        /** A wait that some runs lack may be missing by chance, unless it is large and alike wherever it is. */
        boolean dependsOnCounts() {
            boolean steady = Math.sqrt(variance) < 5 * LEAST_VARIATION && size > wholeCost / 100 && runs.freedom() > 2;
            return !durations || (!steady && Arrays.stream(costs).anyMatch(cost -> cost == 0));
        }

        RatioInterval interval(Shrinkage shrinkage) {
            RatioInterval ofCounts = counts.evidence(tally).interval();
            double reach = shrinkage.student.reach() * shrinkage.error(this);
            if (tally.before > 0 && tally.after > 0) {
                RatioInterval ofRuns = RatioInterval.around(ratio(), reach);
                return dependsOnCounts() ? ofRuns.hull(ofCounts) : ofRuns;
            }
            double bound = Math.exp(effect - reach);
            RatioInterval ofRuns = tally.before == 0
                    ? new RatioInterval(bound, Double.POSITIVE_INFINITY)
                    : new RatioInterval(0, 1 / bound);
            return dependsOnCounts() ? ofRuns.hull(ofCounts) : ofRuns;
        }
    }

    private final class Spread implements Change.Basis {
        private final Tally tally;
        private final IntFunction<double[]> byRun;
        private final int item;
        private final Shrinkage shrinkage;

        Spread(Tally tally, IntFunction<double[]> byRun, int item, Shrinkage shrinkage) {
            this.tally = tally;
            this.byRun = byRun;
            this.item = item;
            this.shrinkage = shrinkage;
        }

        @Override
        public RatioInterval interval() {
            return new Test(tally, byRun.apply(item)).interval(shrinkage);
        }

        @Override
        public double[] runs(Side side) {
            return runs.part(new Test(tally, byRun.apply(item)).costs, side);
        }
    }
}
