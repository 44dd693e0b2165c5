package offbox.load.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import offbox.perfdata.tracing.TracepointFormat;
import offbox.profile.Event;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import offbox.testing.Imports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PerfScriptImporterTest {
    private static final String STACK =
            "\t            11ad spin+0xd (/opt/shop)\n\t            107f main+0xf (/opt/shop)\n\n";

    private static final String TRACE = """
# arch : x86_64
# event : name = cpu-clock, , { sample_period, sample_freq } = 999, freq = 1
shop 7/8 [001] 5.000100: raw_syscalls:sys_enter: NR 0 (3, 7ffd00, 340, 0, 0, 0)
\t           e5f70 read+0x10 (/lib/libc.so.6)
\t            107f main+0xf (/opt/shop)

shop 7/8 [001] 5.000110: sched:sched_switch: prev_comm=shop prev_pid=8 prev_prio=120 prev_state=D ==> next_comm=a b next_pid=9 next_prio=120
\tffffffff81000010 schedule+0x10 ([kernel.kallsyms])
\t           e5f70 read+0x10 (/lib/libc.so.6)
\t            107f main+0xf (/opt/shop)

shop 7/8 [001] 5.000111: PERF_RECORD_SWITCH OUT
a b 7/9 [001] 5.000200: sched:sched_waking: comm=shop pid=8 prio=120 target_cpu=001
\t            2000 post+0x1 (/opt/shop)
\t            107f main+0xf (/opt/shop)

shop 7/8 [000] 5.000311: PERF_RECORD_SWITCH IN
shop 7/8 [000] 5.000400: raw_syscalls:sys_exit: NR 0 = -11
shop 7/8 [000] 5.000500: block:block_rq: dev=8 comm=a b bytes=4096
shop 7/8 [000] 5.000600:    1001001 cpu-clock:\s
\t            11ad in+0xd
  shop.c:3 (inlined)
\t            11ad spin+0xd (/opt/shop)
  shop.c:9

""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "shop 4711  12.000345:    1001001 cpu-clock:         | shop 4711/4711 -1 12000345000 1001001 cpu-clock CLOCK",
                "shop 4711 [002] 12.000345: cycles:                  | shop 4711/4711 2 12000345000 1 cycles UNWEIGHED",
                "V8 Worker 2 17/4711 [002] 12.000345678: 5 cycles:ppu: | V8 Worker 2 17/4711 2 12000345678 5 cycles:ppu COUNTER",
                "shop 149 46.43066284016: 1 cs:                      | shop 149/149 -1 46116611056 1 cs COUNTER",
                "pool 1 4711 cpu-clock:                              | pool 1 4711/4711 -1 0 1 cpu-clock UNWEIGHED",
                "pool 1  4711     250000 cpu-clock:                  | pool 1 4711/4711 -1 0 250000 cpu-clock CLOCK",
                "kworker/u8:2 4711 K     12.5: 9 cpu_core/cycles/P:  | kworker/u8:2 4711/4711 -1 12500000000 9 cpu_core/cycles/P COUNTER",
                ":-1    -1 [003] 1.000001: 9 cycles:                 | :-1 -1/-1 3 1000001000 9 cycles COUNTER",
                "'#1 a: b 4711 2026-01-02 03:04:05.000006 1.5: 9 cs:'  | #1 a: b 4711/4711 -1 1500000000 9 cs COUNTER",
                "dd 4711/4712                                        | dd 4711/4712 -1 0 1 event UNWEIGHED"
            })
    void headingsOfAnyFields(String heading, String expected) throws IOException {
        Profile profile = Imports.open(folder, heading + " \n" + STACK);
        SampleTable samples = profile.samples();
        RecordedThread thread = profile.threads().get(samples.thread(0));
        Event event = profile.events().get(0);
        assertThat("%s %d/%d %d %d %d %s %s"
                        .formatted(
                                thread.name(),
                                thread.pid(),
                                thread.tid(),
                                samples.cpu(0),
                                samples.time(0),
                                samples.period(0),
                                event.name(),
                                event.kind()))
                .isEqualTo(expected);
        assertThat(Imports.rows(profile)).singleElement().asString().contains("> main;spin ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\t", "", "  ", "        "})
    void framesMayHaveLostTheirTab(String indent) throws IOException {
        String text = "dd 1 cycles:\r\n" + indent + "11ad spin (/opt/shop)\r\n" + indent + "107f main (/opt/shop)";
        assertThat(Imports.rows(Imports.open(folder, text))).containsExactly("<dd> main;spin 1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "shop::Cart<int>::add(Item const&, int) const+0x1 (/opt/my shop (deleted)) | shop::Cart::add | /opt/my shop USER",
                "_ZN4shop3addEi+0x4 (/opt/shop)                 | shop::add              | /opt/shop USER",
                "net/http.(*Client).Do (/opt/shop)              | net/http.(*Client).Do  | /opt/shop USER",
                "(anonymous namespace)::F::operator() (/opt/shop) | (anonymous namespace)::F::operator() | /opt/shop USER",
                "memcpy@@GLIBC_2.14+0x8 (/lib/libc.so.6)        | memcpy                 | /lib/libc.so.6 USER",
                "puts@plt+0x0 (/opt/shop)                       | puts@plt               | /opt/shop USER",
                "RegExp:a(?:b) (/tmp/perf-7.map)                | RegExp:a(?:b)          | /tmp/perf-7.map JIT",
                "[unknown] (/lib/libz.so.1)                     | [libz.so.1]            | /lib/libz.so.1 USER",
                "start_kernel ([kernel.kallsyms].init.text)     | start_kernel           | [kernel.kallsyms] KERNEL",
                "vfs_read (/lib/modules/4.1/build/vmlinux)      | vfs_read               | /lib/modules/4.1/build/vmlinux KERNEL",
                "xfs_read ([xfs])                               | xfs_read               | [xfs] MODULE"
            })
    void namesAndBinaries(String frame, String name, String binary) throws IOException {
        Profile profile = Imports.open(folder, "shop 1 1.0: cycles:\n\t  4010 " + frame + "\n\n");
        assertThat(Imports.rows(profile)).containsExactly("<shop> " + name + " 1");
        assertThat(profile.binaries().get(0).path() + " "
                        + profile.binaries().get(0).recorded().kind())
                .isEqualTo(binary);
    }

    @Test
    void samplesWithoutStacksHaveTheirFrameInTheHeading() throws IOException {
        String text = """
              dd 16914   809.428723:    5000000 cpu-clock:      55960a1481ad f+0xd (/bin/dd)
  dd.c:4
             cc1 16915   809.400000:         20 page-faults:     7ffd00000010      7f7158152160 g+0x0 (/bin/cc1)
""";
        Profile profile = Imports.open(folder, text);
        assertThat(Imports.rows(profile)).containsExactly("<cc1> g 20", "<dd> f 5000000");
        assertThat(profile.stacks().frame(profile.samples().stack(1)).line()).isEqualTo(4);
    }

    @Test
    void inlinedFramesBelongToTheBinaryOfTheirHolder() throws IOException {
        Profile profile = Imports.open(folder, TRACE);
        int leaf = profile.samples().stack(profile.samples().size() - 1);
        assertThat(profile.stacks().framesOf(leaf))
                .extracting(frame -> frame.inlined() + " " + frame.file() + ":" + frame.line())
                .containsExactly("true shop.c:3", "false shop.c:9");
        assertThat(profile.binaries()
                        .get(profile.stacks().function(leaf).binary())
                        .path())
                .isEqualTo("/opt/shop");
    }

    @Test
    void callsAndSwitchesArePaired() throws IOException {
        Profile profile = Imports.open(folder, TRACE);
        IntervalTable calls = profile.syscalls();
        assertThat(calls.size() + " " + calls.name(0) + " " + calls.duration(0) + " "
                        + calls.label(LabelKeys.ERRNO).text(0))
                .isEqualTo("1 read 300000 EAGAIN");
        assertThat(calls.label(LabelKeys.ARGUMENTS).word(0, 2)).isEqualTo(0x340);
        IntervalTable waits = profile.waits();
        assertThat(waits.size() + " " + waits.name(0) + " " + waits.duration(0)).isEqualTo("1 blocked on I/O 200000");
        assertThat(profile.threads().get(waits.label(LabelKeys.WAKER).code(0)).name())
                .isEqualTo("a b");
        assertThat(profile.events().get(profile.events().size() - 1).frequency())
                .isEqualTo(999);
    }

    @Test
    void namedCallsAndThePluginsSwitchesArePaired() throws IOException {
        Profile profile = Imports.open(folder, """
cat 8 [000] 1.000000: syscalls:sys_enter_openat: dfd: 0xffffff9c, filename: 0x7f00 "/a, b", flags: O_WRONLY|O_CREAT, mode: 0644
cat 8 [000] 1.000010: sched:sched_switch: cat:8 [120] S ==> swapper/0:0 [120]
swapper 0 [000] 1.000040: sched:sched_switch: swapper/0:0 [120] R ==> cat:8 [120]
cat 8 [000] 1.000050: syscalls:sys_exit_openat: 0xfffffffffffffffe
""");
        IntervalTable calls = profile.syscalls();
        assertThat(calls.name(0) + " " + calls.duration(0) + " "
                        + calls.label(LabelKeys.ERRNO).text(0))
                .isEqualTo("openat 50000 ENOENT");
        assertThat(calls.label(LabelKeys.ARGUMENTS).word(0, 2)).isEqualTo(0x41);
        assertThat(calls.label(LabelKeys.TARGET).text(0)).isEqualTo("/a, b");
        assertThat(profile.waits().name(0) + " " + profile.waits().duration(0)).isEqualTo("sleeping 30000");
    }

    @Test
    void otherTracepointsKeepTheirFields() throws IOException {
        Profile profile = Imports.open(folder, TRACE);
        String format = Objects.requireNonNull(
                profile.events().get(profile.samples().event(4)).format());
        assertThat(TracepointFormat.parse(format).decode(profile.samples().payload(4)))
                .extracting(value -> value.name() + "=" + value.text())
                .containsExactly("dev=8", "comm=a b", "bytes=4096");
    }

    @Test
    void withoutAnArchitectureCallsKeepTheirNumbers() throws IOException {
        Profile profile = Imports.open(folder, "a 8 [000] 1.0: raw_syscalls:sys_enter: NR 0 (0, 0, 0, 0, 0, 0)\n");
        assertThat(profile.syscalls().name(0)).isEqualTo("syscall_0");
        assertThat(Imports.notes(profile)).contains("shown by number");
    }

    @Test
    void tracepointsPrintedWithoutTheirFieldsSaySo() throws IOException {
        Profile profile = Imports.open(
                folder, "a 8 1.0: raw_syscalls:sys_enter:\n" + STACK + "a 8 1.1: sched:sched_switch:\n" + STACK);
        assertThat(Imports.notes(profile))
                .isEqualTo("The text lacks the fields of its tracepoints, so it times no system call or wait.");
    }

    @Test
    void tracepointsPrintedWithoutTheirStacksSaySo() throws IOException {
        Profile profile = Imports.open(folder, "a 8 1.0: cycles:\n" + STACK + "a 8 1.1: syscalls:sys_enter_getpid:\n");
        assertThat(Imports.notes(profile)).contains("no stacks for its system calls or switches");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\t            107f ma", "\t            107f main+0xf (/opt/sh", "\t   "})
    void aCutLastSampleIsIncomplete(String stump) throws IOException {
        String heading = "shop 1 1.0: cycles:\n";
        Profile profile =
                Imports.open(folder, heading + STACK + heading + "\t            11ad spin+0xd (/opt/shop)\n" + stump);
        assertThat(Imports.rows(profile)).containsExactly("<shop> main;spin 1", "<shop> [incomplete];spin 1");
        assertThat(Imports.notes(profile)).contains("breaks off");
    }

    @Test
    void aCutHeadingMakesNoSample() throws IOException {
        assertThat(Imports.open(folder, "shop 1 1.0: cycles:\n" + STACK + "shop 1 1.1: cyc")
                        .samples()
                        .size())
                .isEqualTo(1);
    }

    @Test
    void perfsWarningsAreSkippedAndCounted() throws IOException {
        Profile profile = Imports.open(
                folder,
                "Failed to open /x, continuing without symbols\nshop 1 1.0: cycles:\n" + STACK
                        + "Warning:\nProcessed 9 events and lost 1 chunks!\n");
        assertThat(Imports.rows(profile)).containsExactly("<shop> main;spin 1");
        assertThat(Imports.notes(profile)).contains("Skipped 3 lines");
    }

    @Test
    void textWithoutEventsTimesOrStacksIsRefusedByName() {
        assertThatThrownBy(() -> Imports.open(folder, "            shop 29641    5025125 \n".repeat(3)))
                .hasMessageContaining("is the text of perf script");
    }

    @Test
    void changedBytesGiveAProfileOrAMessage() throws IOException {
        Imports.survivesChanges(new PerfScriptImporter(), folder, TRACE.getBytes(UTF_8));
    }

    @FuzzTest
    void anyBytesGiveAProfileOrAMessage(byte[] bytes) throws IOException {
        Imports.survives(new PerfScriptImporter(), folder, bytes);
    }
}
