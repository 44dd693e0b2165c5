package offbox.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.SampleJudge;
import offbox.analysis.diff.stats.Sampling;
import offbox.analysis.diff.stats.Tally;
import offbox.analysis.diff.stats.Timing;
import offbox.analysis.diff.stats.TimingJudge;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Side;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares simulated recordings, of which the truth is known, and prints the rates that the manual quotes. */
@Tag("slow")
class SimulationTest {
    private static final int RUNS = 1000;

    private final Random random = new Random(6);

    /** The samples that each function is expected to get. */
    enum Workload {
        TYPICAL(200, rank -> 3000.0 / (rank + 1)),
        FEW_FUNCTIONS(3, rank -> 3000),
        ONE_DOMINANT(12, rank -> rank == 0 ? 100_000 : 30),
        TWO_DOMINANT(12, rank -> rank < 2 ? 50_000 : 30),
        FLAT(400, rank -> 8),
        SHORT(20, rank -> 60.0 / (rank + 1));

        private final int functions;

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
        private final IntToDoubleFunction samples;

        Workload(int functions, IntToDoubleFunction samples) {
            this.functions = functions;
            this.samples = samples;
        }

        double[] expected() {
            return IntStream.range(0, functions).mapToDouble(samples).toArray();
        }
    }

    @ParameterizedTest
    @EnumSource
    void identicalWorkloadsRaiseAnAlarmInAtMostOneComparisonOfTwenty(Workload workload) {
        assertThat(falseAlarms(workload, Normalization.AUTO, 1, 1)).isLessThanOrEqualTo(0.05);
    }

    @ParameterizedTest
    @CsvSource({"AUTO, 3, 1", "AUTO, 0.7, 8", "NONE, 1, 1", "NONE, 1, 8", "SHARE, 3, 1"})
    void norDoesALongerRunOrAnotherRate(Normalization normalization, double length, int periodAfter) {
        assertThat(falseAlarms(Workload.TYPICAL, normalization, length, periodAfter))
                .isLessThanOrEqualTo(0.05);
    }

    @Test
    void aQuarterMoreOfAThousandSamplesIsFoundFourTimesInFive() {
        double[] before = Workload.TYPICAL.expected();
        assertThat(before[2]).isEqualTo(1000);
        double[] after = before.clone();
        after[2] *= 1.25;
        int found = 0;
        int covered = 0;
        for (int run = 0; run < RUNS; run++) {
            Change change = compare(before, after, Normalization.AUTO, 1).get(2);
            found += change.verdict() == Verdict.SLOWER ? 1 : 0;
            covered +=
                    change.interval().low() <= 1.25 && 1.25 <= change.interval().high() ? 1 : 0;
        }
        System.out.printf("25 %% rise: found in %d, inside the interval in %d of %d%n", found, covered, RUNS);
        assertThat(found).isGreaterThanOrEqualTo(RUNS * 80 / 100);
        assertThat(covered).isBetween(RUNS * 93 / 100, RUNS * 98 / 100);
    }

    @ParameterizedTest
    @CsvSource({"0.1, false", "2, false", "0.1, true", "2, true"})
    void identicalWaitsRaiseAnAlarmInAtMostOneComparisonOfTwenty(double spread, boolean countsVary) {
        int alarms = 0;
        for (int run = 0; run < RUNS; run++) {
            List<Timing> family = new ArrayList<>();
            Timing caller = new Timing();
            for (int calls : new int[] {1, 1, 2, 3, 5, 8, 12, 20, 40, 100}) {
                Timing path = Timing.ofCalls(
                        durations(countsVary ? poisson(calls) : calls, spread),
                        durations(countsVary ? poisson(calls) : calls, spread));
                family.add(path);
                caller.add(path);
            }
            family.add(caller);
            alarms += anyAlarm(TimingJudge.judge(family));
        }
        System.out.printf("waits, spread %s, counts vary %s: %d alarms in %d%n", spread, countsVary, alarms, RUNS);
        assertThat(alarms).isLessThanOrEqualTo(RUNS / 20);
    }

    private double falseAlarms(Workload workload, Normalization normalization, double length, int periodAfter) {
        double[] before = workload.expected();
        double[] after = Arrays.stream(before).map(mean -> mean * length).toArray();
        int alarms = 0;
        for (int run = 0; run < RUNS; run++) {
            alarms += anyAlarm(compare(before, after, normalization, periodAfter));
        }
        System.out.printf(
                "%s, %s, length %s, period %d: %d alarms in %d%n",
                workload, normalization, length, periodAfter, alarms, RUNS);
        return (double) alarms / RUNS;
    }

    private static int anyAlarm(List<Change> changes) {
        return changes.stream().anyMatch(change -> change.verdict().changed()) ? 1 : 0;
    }

    private List<Change> compare(double[] before, double[] after, Normalization normalization, int periodAfter) {
        List<Tally> functions = new ArrayList<>();
        for (int function = 0; function < before.length; function++) {
            Tally tally = new Tally();
            int first = poisson(before[function]);
            long second = poisson(after[function] / periodAfter);
            tally.add(Side.BEFORE, first, first);
            tally.add(Side.AFTER, second * periodAfter, (double) second * periodAfter * periodAfter);
            functions.add(tally);
        }
        return new SampleJudge(functions, new Sampling(1, periodAfter), normalization).judge(functions);
    }

    private long[] durations(int calls, double spread) {
        long[] durations = new long[calls];
        Arrays.setAll(durations, call -> Math.round(1e6 * Math.exp(spread * random.nextGaussian())));
        Arrays.sort(durations);
        return durations;
    }

    private int poisson(double mean) {
        if (mean > 100) {
            return (int) Math.round(mean + Math.sqrt(mean) * random.nextGaussian());
        }
        double limit = Math.exp(-mean);
        int count = 0;
        for (double product = random.nextDouble(); product > limit; product *= random.nextDouble()) {
            count++;
        }
        return count;
    }
}
