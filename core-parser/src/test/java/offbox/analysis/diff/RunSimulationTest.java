package offbox.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.RunCounts;
import offbox.analysis.diff.stats.RunJudge;
import offbox.analysis.diff.stats.Sampling;
import offbox.analysis.diff.stats.Tally;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.Side;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges simulated runs, of which the truth is known. */
class RunSimulationTest {
    private static final int COMPARISONS = 400;
    private static final int FUNCTIONS = 60;

    private final Random random = new Random(16);

    @ParameterizedTest
    @CsvSource({"2, 2", "3, 3", "5, 5", "10, 10", "1, 5"})
    void equalRunsRaiseAnAlarmInAtMostOneComparisonOfTwenty(int before, int after) {
        int alarms = 0;
        for (int trial = 0; trial < COMPARISONS; trial++) {
            alarms += judge(new RunCounts(before, after), 1).stream()
                            .anyMatch(change -> change.verdict().changed())
                    ? 1
                    : 0;
        }
        System.out.printf("%d runs against %d: %d alarms in %d%n", before, after, alarms, COMPARISONS);
        assertThat(alarms).isLessThanOrEqualTo(COMPARISONS / 20);
    }

    @Test
    void fiveRunsASideFindARiseByHalfNineTimesInTen() {
        int found = 0;
        int covered = 0;
        for (int trial = 0; trial < COMPARISONS; trial++) {
            Change change = judge(new RunCounts(5, 5), 1.5).get(2);
            found += change.verdict() == Verdict.SLOWER ? 1 : 0;
            covered +=
                    change.interval().low() <= 1.5 && 1.5 <= change.interval().high() ? 1 : 0;
        }
        assertThat(found).isGreaterThanOrEqualTo(COMPARISONS * 9 / 10);
        assertThat(covered).isGreaterThanOrEqualTo(COMPARISONS * 93 / 100);
    }

    /** The machine's speed varies by a fifth, and each function by 2 % to 10 % beyond its sampling noise. */
    private List<Change> judge(RunCounts runs, double riseOfThird) {
        double[] machine = IntStream.range(0, runs.all())
                .mapToDouble(run -> Math.exp(0.2 * random.nextGaussian()))
                .toArray();
        double[] totals = new double[runs.all()];
        List<double[]> costs = new ArrayList<>();
        List<Tally> sums = new ArrayList<>();
        for (int function = 0; function < FUNCTIONS; function++) {
            double spread = 0.02 + 0.08 * random.nextDouble();
            double[] byRun = new double[runs.all()];
            Tally sum = new Tally();
            for (int run = 0; run < byRun.length; run++) {
                double mean = 2000.0
                        / (function + 1)
                        * machine[run]
                        * Math.exp(spread * random.nextGaussian())
                        * (function == 2 && runs.sideOf(run) == Side.AFTER ? riseOfThird : 1);
                byRun[run] = (double) Math.max(0, Math.round(mean + Math.sqrt(mean) * random.nextGaussian()));
                totals[run] += byRun[run];
                sum.add(runs.sideOf(run), (long) byRun[run], byRun[run]);
            }
            costs.add(byRun);
            sums.add(sum);
        }
        return RunJudge.normalized(runs, new Sampling(1, 1), costs, totals, Normalization.AUTO)
                .judge(sums, costs::get);
    }
}
