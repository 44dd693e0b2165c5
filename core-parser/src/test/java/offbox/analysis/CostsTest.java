package offbox.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import offbox.Intervals;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedRows;
import offbox.diagnostics.InputException;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.profile.WaitReason;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class CostsTest {
    private static final Event TRACED = new Event("raw_syscalls:sys_enter", Event.Kind.TRACEPOINT, 0, 1, null);
    private static final Event CLOCK = new Event("cpu-clock:u", Event.Kind.CLOCK, 1000, 0, null);

    /**
     * Samples of period 10 at 1000 (first event), 1100 and 1900 (last event). A read from 1200 to 1500, a failed open
     * from 1600 to 1610, and a read from 1700 that never ends. A wait from 1250 to 1450.
     */
    private static Profile profile(Event... events) {
        SampleTable.Builder samples = new SampleTable.Builder(3);
        for (long time : new long[] {1000, 1100, 1900}) {
            samples.add(time, 0, 0, time == 1000 ? 0 : events.length - 1, 10, StackTable.NONE, StackQuality.RECORDED);
        }
        IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, 3);
        Intervals.end(calls, calls.add(1200, 0, 0, "read", StackTable.NONE), Extent.WHOLE, 300, 1, null);
        Intervals.end(calls, calls.add(1600, 0, 1, "open", StackTable.NONE), Extent.WHOLE, 10, -2, "ENOENT");
        Intervals.end(calls, calls.add(1700, 0, 0, "read", StackTable.NONE), Extent.UNFINISHED, 200, 0, null);
        IntervalTable.Builder waits = new IntervalTable.Builder(IntervalKind.WAIT, 1);
        Intervals.addWait(waits, 1250, 200, 0, 0, WaitReason.SLEEPING, Extent.WHOLE, StackTable.NONE);
        return new Profile.Builder(RecordingInfo.UNKNOWN, new StackTable.Builder().build(), samples.build())
                .events(List.of(events))
                .threads(List.of(new RecordedThread(0, 1, 1, "app", "app", "x86_64")))
                .intervals(calls.build())
                .intervals(waits.build())
                .build();
    }

    private static long total(Query query) {
        return new Analyzer(profile(TRACED, CLOCK)).analyze(query).total();
    }

    @Test
    void theDefaultIsTheFirstSampledEventOrElseTheTimeOfSystemCalls() {
        assertThat(new Analyzer(profile(TRACED, CLOCK))
                        .measures()
                        .resolve(Query.DEFAULT)
                        .eventName())
                .isEqualTo("cpu-clock:u");
        assertThat(new Analyzer(profile(TRACED))
                        .measures()
                        .resolve(Query.DEFAULT)
                        .cost())
                .isEqualTo(CostKind.SYSCALL_TIME);
    }

    @Test
    void eachCostSumsItsOwnRows() {
        assertThat(EnumSet.complementOf(EnumSet.of(CostKind.CRITICAL_PATH, CostKind.WEIGHT)))
                .extracting(cost -> cost.flag() + " " + total(Query.DEFAULT.withCost(cost)))
                .containsExactly(
                        "period 20", "samples 2", "syscall-time 310", "syscall-count 3", "off-cpu 200", "wall 220");
        assertThat(total(Query.DEFAULT.withEvent("sys_enter"))).isEqualTo(10);
    }

    @Test
    void spansAreClippedToTheTimeRangeSoThatAdjacentRangesAddUp() {
        Query calls = Query.DEFAULT.withCost(CostKind.SYSCALL_TIME);
        assertThat(total(calls.withTime(new TimeRange(0, 300)))).isEqualTo(100);
        assertThat(total(calls.withTime(new TimeRange(300, TimeRange.NO_END)))).isEqualTo(210);
        assertThat(total(Query.DEFAULT.withCost(CostKind.OFF_CPU).withTime(new TimeRange(300, 310))))
                .isEqualTo(10);
    }

    @Test
    void wallTimeHasSamplesAndWaitsInTimeOrder() {
        SelectedRows rows = new Analyzer(profile(TRACED, CLOCK)).rows(Query.DEFAULT.withCost(CostKind.WALL));
        assertThat(IntStream.range(0, rows.size())
                        .mapToObj(row -> (rows.isSample(row) ? "SAMPLE " : "WAIT ") + rows.time(row)))
                .containsExactly("SAMPLE 1100", "WAIT 1250", "SAMPLE 1900");
    }

    @Test
    void aFilterOnSystemCallsChoosesTheirTimeAndSelectsAmongThem() {
        assertThat(total(Query.DEFAULT.withLabel(LabelKeys.SYSCALL_NAME, Set.of("read"))))
                .isEqualTo(300);
        assertThat(total(Query.DEFAULT.withFilter(Filter.NONE.requiring(LabelKeys.ERRNO, true))))
                .isEqualTo(10);
        Query count = Query.DEFAULT.withCost(CostKind.SYSCALL_COUNT);
        assertThat(total(count.withDuration(IntervalKind.SYSCALL, DurationRange.atLeast(200))))
                .isEqualTo(2);
        assertThat(total(count.withFilter(Filter.NONE.withCpus(Set.of(1))))).isEqualTo(1);
    }

    @Test
    void aCostThatWasNotRecordedIsRefusedWithTheCommandThatRecordsIt() {
        Analyzer analyzer = new Analyzer(Profiles.folded("main 1"));
        assertThat(analyzer.measures().offered())
                .extracting(Measure::cost)
                .containsExactly(CostKind.PERIOD, CostKind.SAMPLES);
        assertThatThrownBy(() -> analyzer.analyze(Query.DEFAULT.withCost(CostKind.OFF_CPU)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--switch-events");
        assertThat(analyzer.measures().refusal(Query.DEFAULT.withEvent("cycles")))
                .contains("one of cpu-clock", "perf record -e cycles");
    }
}
