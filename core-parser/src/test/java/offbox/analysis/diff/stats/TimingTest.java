package offbox.analysis.diff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimingTest {
    /** Calls that last from {@code micros} to a little more. */
    private static long[] calls(int count, long micros) {
        return LongStream.range(0, count)
                .map(call -> micros * 1000 + call * micros / count)
                .toArray();
    }

    private static long[] both(long[] shorter, long[] longer) {
        return LongStream.concat(LongStream.of(shorter), LongStream.of(longer)).toArray();
    }

    private static Verdict verdict(Timing... paths) {
        Timing function = new Timing();
        List.of(paths).forEach(function::add);
        return TimingJudge.judge(List.of(function)).get(0).verdict();
    }

    @Test
    void longerCallsAreSlower() {
        assertThat(verdict(Timing.ofCalls(calls(20, 5000), calls(20, 15_000)))).isEqualTo(Verdict.SLOWER);
    }

    @Test
    void fewerCallsAreFaster() {
        assertThat(verdict(Timing.ofCalls(calls(100, 50), calls(40, 50)))).isEqualTo(Verdict.FASTER);
    }

    @Test
    void aFewVerySlowCallsAreFoundThoughTheMedianStays() {
        assertThat(verdict(Timing.ofCalls(calls(1000, 50), both(calls(970, 50), calls(30, 5000)))))
                .isEqualTo(Verdict.SLOWER);
    }

    @Test
    void aSteadyShiftOfOnePercentIsNoChange() {
        assertThat(verdict(Timing.ofCalls(calls(500, 20_000), calls(500, 20_200))))
                .isEqualTo(Verdict.SAME);
    }

    @Test
    void halfAsManyCallsOfTwiceTheLengthAreNoChange() {
        assertThat(verdict(Timing.ofCalls(calls(400, 50), calls(200, 100)))).isEqualTo(Verdict.SAME);
    }

    @Test
    void oneCallOnEachSideProvesNothing() {
        assertThat(verdict(Timing.ofCalls(calls(1, 100), calls(1, 900)))).isEqualTo(Verdict.SAME);
    }

    @Test
    void manyPathsOfOneCallEachAddUp() {
        Timing[] paths = new Timing[30];
        Arrays.setAll(paths, path -> Timing.ofCalls(calls(1, 100 + path), calls(1, 300 + path)));
        assertThat(verdict(paths)).isEqualTo(Verdict.SLOWER);
    }

    @Test
    void aLongSteadyWaitDoesNotBlurTheIntervalOfItsCaller() {
        Timing caller = Timing.ofCalls(calls(1, 120_000), calls(1, 120_100));
        caller.add(Timing.ofCalls(calls(20, 5000), calls(20, 10_000)));
        RatioInterval interval = caller.evidence().interval();
        assertThat(interval.low()).isBetween(1.4, 1.455);
        assertThat(interval.high()).isBetween(1.455, 1.5);
        assertThat(Timing.ofCalls(calls(1, 100), calls(1, 300))
                        .evidence()
                        .interval()
                        .low())
                .isLessThan(1);
    }

    @Test
    void aLongSteadyWaitDoesNotDrownNewCalls() {
        assertThat(verdict(
                        Timing.ofCalls(calls(1, 120_000), calls(1, 120_100)),
                        Timing.ofCalls(new long[0], calls(100, 1000))))
                .isEqualTo(Verdict.SLOWER);
    }
}
