package offbox.analysis.diff.stats;

import static offbox.analysis.diff.stats.Verdict.FASTER;
import static offbox.analysis.diff.stats.Verdict.GONE;
import static offbox.analysis.diff.stats.Verdict.NEW;
import static offbox.analysis.diff.stats.Verdict.SAME;
import static offbox.analysis.diff.stats.Verdict.SLOWER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.query.Side;
import org.junit.jupiter.api.Test;

class SampleJudgeTest {
    private record Result(Scale scale, List<Change> changes) {
        List<Verdict> verdicts() {
            return changes.stream().map(Change::verdict).toList();
        }
    }

    /** Counts come in pairs: before, after. */
    private static Result judge(Normalization normalization, long periodAfter, int... counts) {
        List<Tally> functions = new ArrayList<>();
        for (int at = 0; at < counts.length; at += 2) {
            Tally tally = new Tally();
            tally.add(Side.BEFORE, counts[at] * 1000L, counts[at] * 1e6);
            tally.add(Side.AFTER, counts[at + 1] * periodAfter, (double) counts[at + 1] * periodAfter * periodAfter);
            functions.add(tally);
        }
        SampleJudge judge = new SampleJudge(functions, new Sampling(1000, (double) periodAfter), normalization);
        return new Result(judge.scale(), judge.judge(functions));
    }

    private static Result auto(int... counts) {
        return judge(Normalization.AUTO, 1000, counts);
    }

    @Test
    void aUniformSlowdownIsTheFactorAndNoFunctionsFault() {
        Result result = auto(100, 200, 300, 600, 500, 1000);
        assertThat(result.scale.factor()).isEqualTo(2);
        assertThat(result.scale.significant()).isTrue();
        assertThat(result.verdicts()).containsOnly(SAME);
    }

    @Test
    void noneJudgesAbsoluteCostAndShareJudgesPercentages() {
        int[] counts = {1000, 2000, 1000, 2000, 1000, 8000};
        assertThat(auto(counts).verdicts()).containsExactly(SAME, SAME, SLOWER);
        assertThat(judge(Normalization.NONE, 1000, counts).verdicts()).containsOnly(SLOWER);
        assertThat(judge(Normalization.SHARE, 1000, counts).verdicts()).containsExactly(FASTER, FASTER, SLOWER);
    }

    @Test
    void aDominantFunctionDoesNotDragTheFactorAlong() {
        Result result = auto(50_000, 100_000, 60, 58, 40, 43, 50, 50);
        assertThat(result.scale.factor()).isCloseTo(1, within(0.02));
        assertThat(result.verdicts()).containsExactly(SLOWER, SAME, SAME, SAME);
    }

    @Test
    void ofTwoFunctionsThatDisagreeTheOneThatMovedIsBlamed() {
        assertThat(auto(1000, 1010, 1000, 2000).verdicts()).containsExactly(SAME, SLOWER);
        assertThat(auto(1000, 1010, 1000, 500).verdicts()).containsExactly(SAME, FASTER);
    }

    @Test
    void oneFunctionAloneIsJudgedByItsAbsoluteCost() {
        Result result = auto(1000, 2000, 2, 1);
        assertThat(result.scale.basis()).isEqualTo(Scale.Basis.TOO_FEW_FUNCTIONS);
        assertThat(result.verdicts()).containsExactly(SLOWER, SAME);
    }

    @Test
    void newAndGoneMustBeBeyondNoise() {
        assertThat(auto(500, 500, 500, 500, 0, 40, 40, 0, 0, 3, 3, 0).verdicts())
                .containsExactly(SAME, SAME, NEW, GONE, SAME, SAME);
    }

    @Test
    void aHigherSamplingRateIsNoChange() {
        Result result = judge(Normalization.NONE, 250, 100, 400, 300, 1200, 200, 1600);
        assertThat(result.verdicts()).containsExactly(SAME, SAME, SLOWER);
        assertThat(result.changes.get(2).ratio()).isEqualTo(2);
    }

    @Test
    void theIntervalIsClopperAndPearsons() {
        // 15 of 20 gives shares from 0.5090 to 0.9134.
        RatioInterval interval =
                judge(Normalization.NONE, 1000, 5, 15).changes.get(0).interval();
        assertThat(interval.low()).isCloseTo(0.5090 / 0.4910, within(0.001));
        assertThat(interval.high()).isCloseTo(0.9134 / 0.0866, within(0.01));
    }

    @Test
    void oneHeavySampleIsNoEvidence() {
        Tally function = new Tally();
        function.add(Side.BEFORE, 8, 8);
        function.add(Side.AFTER, 50_000, 50_000.0 * 50_000);
        SampleJudge judge = new SampleJudge(List.of(function), new Sampling(50_000, 50_000), Normalization.NONE);
        assertThat(judge.judge(List.of(function)).get(0).verdict()).isEqualTo(SAME);
    }
}
