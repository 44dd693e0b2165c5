package offbox.load.waiting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Event;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import org.junit.jupiter.api.Test;

class SyscallPairingTest {
    private static final int READ = 0;
    private static final int WRITE = 1;
    private static final int RT_SIGRETURN = 15;
    private static final int CLONE = 56;
    private static final int EXECVE = 59;
    private static final int EXIT_GROUP = 231;

    private final Trace trace = new Trace().in(1);

    @Test
    void callsPairByThreadWhicheverCpuTheyEndOn() {
        trace.enter(10, READ).in(2).enter(11, READ).cpu(1).in(1).exit(15, READ, 3);
        trace.in(2).exit(31, READ, -11);
        assertThat(calls()).containsExactly("10 t1 read WHOLE 5 = 3", "11 t2 read WHOLE 20 = -11 EAGAIN");
    }

    @Test
    void aCallKeepsAsManyArgumentsAsItTakes() {
        IntervalTable calls =
                trace.enter(10, WRITE, 2, 0x1000, 64, 9, 9, 9).load().syscalls();
        assertThat(calls.label(LabelKeys.ARGUMENTS).wordCount(0)).isEqualTo(3);
        assertThat(calls.label(LabelKeys.ARGUMENTS).word(0, 2)).isEqualTo(64);
    }

    @Test
    void theStackIsTheCallersWithTheCallForALeaf() {
        Profile profile =
                trace.at("main;load;entry@kernel;trace@kernel").enter(10, READ).load();
        assertThat(Trace.spell(profile, profile.syscalls().stack(0))).isEqualTo("main;load;read");
    }

    @Test
    void withoutStacksCallsHaveNone() {
        assertThat(trace.enter(10, READ).load().syscalls().stack(0)).isEqualTo(StackTable.NONE);
    }

    @Test
    void anExitWithoutAnEntryHasNoDurationAndIsNoFault() {
        trace.exit(5, EXECVE, 0).enter(10, CLONE).in(2).exit(12, CLONE, 0).in(1).exit(13, CLONE, 2);
        Profile profile = trace.load();
        assertThat(calls(profile))
                .containsExactly(
                        "5 t1 execve EXIT_ONLY 0 = 0", "10 t1 clone WHOLE 3 = 2", "12 t2 clone EXIT_ONLY 0 = 0");
        assertThat(profile.syscalls().duration(0)).isEqualTo(IntervalTable.NO_DURATION);
        assertThat(profile.diagnostics()).isEmpty();
    }

    @Test
    void aReturnFromASignalHandlerNeverFails() {
        trace.enter(10, RT_SIGRETURN).exit(12, -1, -4);
        assertThat(calls()).containsExactly("10 t1 rt_sigreturn WHOLE 2 = -4");
    }

    @Test
    void aRestartedCallIsTwoCalls() {
        trace.enter(10, READ).exit(20, READ, -512).enter(30, READ).exit(35, READ, 1);
        assertThat(calls()).containsExactly("10 t1 read WHOLE 10 = -512 ERESTARTSYS", "30 t1 read WHOLE 5 = 1");
    }

    @Test
    void anExecFromASecondThreadEndsInTheMainThread() {
        trace.enter(5, READ).in(2).enter(10, EXECVE).in(1).exit(40, EXECVE, 0);
        assertThat(calls()).containsExactly("5 t1 read ENTRY_ONLY 0", "10 t2 execve WHOLE 30 = 0");
    }

    @Test
    void anExecOfANarrowProgramChangesTheTable() {
        trace.enter(10, EXECVE).in(1, "i686").exit(20, 11, 0).enter(30, 5).exit(31, 5, 0xfffffffeL);
        assertThat(calls()).containsExactly("10 t1 execve WHOLE 10 = 0", "30 t1 open WHOLE 1 = -2 ENOENT");
    }

    @Test
    void anUnknownNumberIsShownAsItIs() {
        trace.enter(10, 9999).exit(11, 9999, -38);
        assertThat(calls()).containsExactly("10 t1 syscall_9999 WHOLE 1 = -38 ENOSYS");
    }

    @Test
    void anOpenCallLastsUntilItsThreadOrTheRecordingEnds() {
        trace.enter(10, READ).in(2).enter(20, READ).died(50).in(3).enter(30, EXIT_GROUP);
        trace.in(4).exit(100, READ, 0);
        assertThat(calls())
                .startsWith("10 t1 read UNFINISHED 90", "20 t2 read UNFINISHED 30", "30 t3 exit_group UNFINISHED 0");
    }

    @Test
    void aMismatchNeverMakesALongCall() {
        Profile profile =
                trace.enter(10, READ).enter(20, READ).exit(900, WRITE, 1).load();
        assertThat(calls(profile))
                .containsExactly("10 t1 read ENTRY_ONLY 0", "20 t1 read ENTRY_ONLY 0", "900 t1 write EXIT_ONLY 0 = 1");
        assertThat(messages(profile))
                .containsExactly("Records are missing around 2 system calls, left without a duration.");
    }

    @Test
    void aLossInsideACallNeverMakesALongCall() {
        trace.enter(1, READ).exit(2, READ, 1).enter(10, READ);
        // An older kernel stamps the loss just after the first record that fits again.
        trace.exit(900, READ, 1).lost(901).enter(910, READ).exit(912, READ, 1);
        assertThat(calls())
                .containsExactly(
                        "1 t1 read WHOLE 1 = 1",
                        "10 t1 read ENTRY_ONLY 0",
                        "900 t1 read EXIT_ONLY 0 = 1",
                        "910 t1 read WHOLE 2 = 1");
    }

    @Test
    void aLossThatAnotherCpuReportsLaterStillCounts() {
        trace.enter(10, READ).cpu(1).exit(500, READ, 1).cpu(0).in(2).tick(900).lost(900);
        assertThat(calls()).containsExactly("10 t1 read ENTRY_ONLY 0", "500 t1 read EXIT_ONLY 0 = 1");
    }

    @Test
    void sampledTracepointsAreNotPaired() {
        Profile profile = trace.period(100).enter(10, READ).exit(900, READ, 1).load();
        assertThat(calls(profile)).noneMatch(call -> call.contains("WHOLE"));
        assertThat(messages(profile)).singleElement().asString().contains("sampled, not traced");
    }

    @Test
    void namedTracepointsGiveTheUsualNames() {
        trace.tracepoint(10, "sys_enter_newfstat", "__syscall_nr fd statbuf", 5, 3, 0x10);
        trace.tracepoint(14, "sys_exit_newfstat", "__syscall_nr ret", 5, 0);
        assertThat(calls()).containsExactly("10 t1 fstat WHOLE 4 = 0");
    }

    @Test
    void aCallThatTwoEventsTraceCountsOnce() {
        trace.enter(10, READ).tracepoint(11, "sys_enter_read", "__syscall_nr fd", READ, 3);
        trace.tracepoint(13, "sys_exit_read", "__syscall_nr ret", READ, 1).exit(14, READ, 1);
        assertThat(calls()).containsExactly("10 t1 read WHOLE 4 = 1");
    }

    @Test
    void aCallWhoseExitIsNotTracedIsNotUnfinished() {
        Profile profile = trace.tracepoint(10, "sys_enter_read", "__syscall_nr fd", READ, 3)
                .tick(900)
                .load();
        assertThat(calls(profile)).containsExactly("10 t1 read ENTRY_ONLY 0");
        assertThat(messages(profile)).singleElement().asString().startsWith("No exit event was recorded for 1 system");
    }

    @Test
    void withoutTracingDataNothingIsGuessed() {
        Event event = new Event("raw_syscalls:sys_enter", Event.Kind.TRACEPOINT, 0, 1, null);
        Profile profile = trace.sample(10, event, new byte[64]).load();
        assertThat(calls(profile)).isEmpty();
        assertThat(messages(profile)).singleElement().asString().contains("lacks the description of its 1 tracepoint");
    }

    private List<String> calls() {
        return calls(trace.load());
    }

    private static List<String> calls(Profile profile) {
        IntervalTable calls = profile.syscalls();
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < calls.size(); row++) {
            String thread = profile.threads().get(calls.thread(row)).name();
            lines.add("%d %s %s %s %d"
                            .formatted(calls.start(row), thread, calls.name(row), calls.extent(row), calls.length(row))
                    + (calls.label(LabelKeys.RESULT).has(row)
                            ? " = " + calls.label(LabelKeys.RESULT).number(row)
                            : "")
                    + (calls.failed(row) ? " " + calls.label(LabelKeys.ERRNO).text(row) : ""));
        }
        return lines;
    }

    private static List<String> messages(Profile profile) {
        return profile.diagnostics().stream().map(Diagnostic::message).toList();
    }
}
