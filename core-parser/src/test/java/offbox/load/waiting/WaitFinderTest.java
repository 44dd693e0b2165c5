package offbox.load.waiting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Event;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.WaitReason;
import org.junit.jupiter.api.Test;

class WaitFinderTest {
    private static final int RUNNABLE = 1024;
    private static final int SLEEPING = 1;
    private static final int UNINTERRUPTIBLE = 2;
    private static final int ZOMBIE = 32;
    private static final int NO_LOAD = 512;

    private final Trace trace = new Trace().in(1);

    @Test
    void switchRecordsTimeAWaitAndTheSampleBeforeGivesItsStack() {
        trace.at("main;nap;schedule@kernel;perf_trace_sched_switch@kernel").switchTo(10, SLEEPING, 0);
        Profile profile = trace.switchOut(12, false).switchIn(50).load();
        assertThat(waits(profile)).containsExactly("12+38 t1 SLEEPING WHOLE");
        assertThat(Trace.spell(profile, profile.waits().stack(0))).isEqualTo("main;nap;schedule;[sleeping]");
        assertThat(profile.endNanos()).isEqualTo(50);
    }

    @Test
    void theKernelsOwnTableTellsTheKindsApart() {
        int time = 0;
        for (int state : new int[] {SLEEPING, UNINTERRUPTIBLE, UNINTERRUPTIBLE | NO_LOAD, RUNNABLE, ZOMBIE}) {
            trace.in(1).switchTo(time += 10, state, 0).in(0).switchTo(time + 5, 0, 1);
        }
        assertThat(waits(trace.load()))
                .containsExactly(
                        "10+5 t1 SLEEPING WHOLE",
                        "20+5 t1 BLOCKED WHOLE",
                        "30+5 t1 SLEEPING WHOLE",
                        "40+5 t1 PREEMPTED WHOLE");
    }

    @Test
    void switchRecordsAloneTellOnlyPreemptionApart() {
        trace.switchOut(10, true).switchIn(12).switchOut(20, false).switchIn(25);
        assertThat(waits(trace.load())).containsExactly("10+2 t1 PREEMPTED WHOLE", "20+5 t1 UNKNOWN WHOLE");
    }

    @Test
    void waitsOpenAtEitherEndAreClipped() {
        trace.tick(10).in(2).switchIn(40).switchOut(45, false).in(1).tick(100);
        assertThat(waits(trace.load()))
                .containsExactly("10+30 t2 UNKNOWN OPEN_AT_START", "45+55 t2 UNKNOWN OPEN_AT_END");
    }

    @Test
    void aThreadWaitsNeitherBeforeItsBirthNorAfterItsDeath() {
        trace.tick(10).in(2).born(38).switchIn(40).died(44).switchOut(45, false);
        assertThat(waits(trace.in(1).tick(100).load())).containsExactly("38+2 t2 UNKNOWN WHOLE");
    }

    @Test
    void aWaitKnowsItsWakerItsTimeInTheRunQueueAndItsNextCpuEvenInAContainer() {
        trace.inContainer(5000).switchTo(10, SLEEPING, 0).cpu(1).in(2).wake(30, 1);
        Profile profile = trace.switchTo(37, ZOMBIE, 1).load();
        IntervalTable waits = profile.waits();
        assertThat(waits(profile)).containsExactly("10+27 t1 SLEEPING WHOLE");
        assertThat(profile.threads().get(waits.label(LabelKeys.WAKER).code(0)).tid())
                .isEqualTo(2);
        assertThat(waits.label(LabelKeys.RUN_QUEUE).number(0)).isEqualTo(7);
        assertThat(waits.label(LabelKeys.NEXT_CPU).code(0)).isNotIn(LabelColumn.NONE, waits.cpu(0));
    }

    @Test
    void theThreadThatAnInterruptHitIsNoWaker() {
        trace.switchTo(10, SLEEPING, 0).in(2).inInterrupt().wake(30, 1);
        IntervalTable waits = trace.switchTo(37, ZOMBIE, 1).load().waits();
        assertThat(waits.label(LabelKeys.WAKER).code(0)).isEqualTo(LabelColumn.NONE);
        assertThat(waits.label(LabelKeys.RUN_QUEUE).number(0)).isEqualTo(7);
    }

    @Test
    void departuresAloneMakeNoWaitsAndSayWhatIsMissing() {
        Profile profile = trace.switchTo(10, SLEEPING, 9)
                .switchTo(50, SLEEPING, 9)
                .tick(90)
                .load();
        assertThat(waits(profile)).isEmpty();
        assertThat(profile.diagnostics())
                .extracting(Diagnostic::remedy)
                .containsExactly("Add --switch-events to 'perf record -e sched:sched_switch'.");
    }

    @Test
    void aWaitCountsOnlyUpToALoss() {
        trace.switchOut(10, false)
                .in(2)
                .tick(20)
                .tick(30)
                .tick(80)
                .lost(80)
                .in(1)
                .switchIn(90);
        assertThat(waits(trace.load())).containsExactly("10+20 t1 UNKNOWN OPEN_AT_END");
    }

    @Test
    void aWaitWithoutASampleTakesTheStackOfItsSystemCall() {
        trace.at("main;fetch").enter(10, 0).switchOut(11, false).switchIn(19).exit(20, 0, 1);
        Profile profile = trace.load();
        assertThat(Trace.spell(profile, profile.waits().stack(0))).isEqualTo("main;fetch;read;[waiting]");
    }

    @Test
    void theContextSwitchCounterGivesAStackToo() {
        Event counter = new Event("context-switches/period=1/", Event.Kind.COUNTER, 0, 1, null);
        trace.at("main;nap")
                .sample(10, counter, new byte[0])
                .switchOut(11, false)
                .switchIn(19);
        Profile profile = trace.load();
        assertThat(Trace.spell(profile, profile.waits().stack(0))).isEqualTo("main;nap;[waiting]");
    }

    @Test
    void offCpuSamplesEndAtTheirTimeOrAreTotals() {
        Event offCpu = new Event("offcpu-time", Event.Kind.OFF_CPU, 0, 1, null);
        trace.tick(10).period(30).sample(50, offCpu, new byte[1]).period(7).sample(60, offCpu, new byte[0]);
        assertThat(waits(trace.load())).containsExactly("20+30 t1 UNKNOWN WHOLE", "60+7 t1 UNKNOWN TOTAL");
    }

    private static List<String> waits(Profile profile) {
        IntervalTable waits = profile.waits();
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < waits.size(); row++) {
            String thread = profile.threads().get(waits.thread(row)).name();
            lines.add("%d+%d %s %s %s"
                    .formatted(
                            waits.start(row),
                            waits.duration(row),
                            thread,
                            WaitReason.of(waits, row),
                            waits.extent(row)));
        }
        return lines;
    }
}
