package offbox.collect;

import static offbox.collect.Recordings.SPINNING;
import static offbox.collect.Recordings.cpu;
import static offbox.collect.Recordings.openElsewhere;
import static offbox.collect.Recordings.request;
import static offbox.collect.Recordings.stack;
import static offbox.collect.Recordings.stacks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import offbox.bytes.Bytes;
import offbox.diagnostics.Progress;
import offbox.perfdata.PerfData;
import offbox.profile.Activity;
import offbox.profile.Profile;
import offbox.sources.SymbolOptions;
import offbox.testing.Spinner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class RecorderTest {
    private static final RecordEvents CPU = RecordEvents.of(Activity.CPU);
    private static Path spin;

    @TempDir
    Path folder;

    private final List<String> printed = new CopyOnWriteArrayList<>();
    private int commandStatus;

    @BeforeAll
    static void build(@TempDir Path built) throws Exception {
        Spinner.requirePerf(built, "cpu-clock");
        spin = Spinner.build(built);
    }

    @Test
    void systemCallsAndWaitsHaveTheirCallers() throws Exception {
        Spinner.requirePerf(folder, "raw_syscalls:sys_enter,sched:sched_switch");

        Profile profile =
                openElsewhere(record(request(null, RecordEvents.of(Activity.values()), spin, 60), "both.tar"));

        assertThat(stacks(profile)).anyMatch(stack -> stack.endsWith(SPINNING));
        assertThat(IntStream.range(0, profile.syscalls().size())
                        .filter(row -> profile.syscalls().duration(row) >= 500_000)
                        .mapToObj(row -> stack(profile, profile.syscalls().stack(row))))
                .anyMatch(stack -> stack.contains("main;nap;"));
        assertThat(IntStream.range(0, profile.waits().size())
                        .mapToObj(row -> stack(profile, profile.waits().stack(row))))
                .anyMatch(stack -> stack.contains("main;nap;") && stack.endsWith("[sleeping]"));
        assertThat(folder.toFile().list()).containsExactly("both.tar");
    }

    @Test
    void aRunningProcessIsRecordedForTheDurationAndLeftRunning() throws IOException {
        Process running = new ProcessBuilder(spin.toString(), "0").start();
        try {
            assertThat(running.inputReader().readLine()).isEqualTo("ready");
            RecordRequest attach = Recordings.attach(null, CPU, running);

            assertThat(stacks(openElsewhere(record(attach, "pid.tar")))).anyMatch(stack -> stack.endsWith(SPINNING));
            assertThat(running.isAlive()).isTrue();
        } finally {
            running.destroyForcibly();
        }
    }

    @Test
    void aCommandThatFailsStillGivesAPlainRecordingAndTheOldOneIsKept() throws IOException {
        Files.writeString(folder.resolve("perf.data"), "earlier");
        String perf = script("HOME=" + folder + " exec perf \"$@\"");
        RecordRequest failing =
                new RecordRequest(null, perf, false, Recordings.command("sh", "-c", "exit 7"), CPU, null);

        assertThat(new PerfData(Bytes.map(record(failing, "perf.data"))).isUnfinished())
                .isFalse();
        assertThat(commandStatus).isEqualTo(7);
        assertThat(folder.resolve("perf.data.old")).hasContent("earlier");
    }

    @Test
    void aCommandThatCannotStartLeavesNothing() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken"), "#!/no/such/interpreter\n");
        Files.setPosixFilePermissions(broken, PosixFilePermissions.fromString("rwx------"));

        assertThatThrownBy(() -> record(cpu(null, broken), "x.tar"))
                .hasMessageContainingAll("perf did not record on this machine", "No such file");
        assertThat(folder.toFile().list()).containsExactly("broken");
    }

    @Test
    void aUserWithoutPrivilegesGetsUserStacksAndIsToldSo() throws IOException {
        String perf = script("""
                case "$*" in
                  *"-m 1024"*) echo 'Permission error mapping pages.'; exit 255;;
                  *--user-callchains*) exec perf "$@";;
                  *) echo 'Consider adjusting /proc/sys/kernel/perf_event_paranoid setting'; exit 255;;
                esac""");
        RecordRequest request = new RecordRequest(null, perf, false, Recordings.command(spin, 60), CPU, null);

        Profile profile = openElsewhere(record(request, "user.tar"));

        assertThat(profile.info().commandLine()).contains("cpu-clock:u").containsSequence("-m", "512");
        assertThat(stacks(profile)).anyMatch(stack -> stack.endsWith(SPINNING));
        assertThat(printed).anyMatch(line -> line.startsWith("Time in the kernel is left out"));
    }

    /** The complaints are those of perf 6.1. */
    @Test
    void eachRefusalGetsItsRemedy() throws IOException {
        assertThat(refusal(false, "Consider adjusting /proc/sys/kernel/perf_event_paranoid setting to open"))
                .contains("sysctl kernel.perf_event_paranoid=1");
        assertThat(refusal(true, "No permissions to read /sys/kernel/tracing/events/raw_syscalls/sys_enter"))
                .contains("may not read tracefs", "remount,mode=755");
        assertThat(refusal(true, "___ unknown tracepoint")).contains("mount -t tracefs");
        assertThat(refusal(false, "WARNING: perf not found for kernel 6.8.0-41"))
                .contains("linux-tools-$(uname -r)");
        assertThat(refusal(false, "Something new")).endsWith("status 255:\nSomething new");
    }

    @Test
    void aProcessThatDoesNotExistIsNamed() {
        RecordRequest attach =
                new RecordRequest(null, "perf", false, RecordSubject.ofProcesses(List.of(999_999_999)), CPU, null);
        assertThatThrownBy(() -> record(attach, "x.tar"))
                .hasMessageContaining("No process 999999999 runs on this machine");
    }

    private String refusal(boolean syscalls, String complaint) throws IOException {
        String perf = script("echo '" + complaint + "' >&2; exit 255");
        RecordRequest request = new RecordRequest(
                null,
                perf,
                false,
                Recordings.command("true"),
                syscalls ? RecordEvents.of(Activity.SYSCALLS) : CPU,
                null);
        return catchThrowable(() -> record(request, "x.tar")).getMessage();
    }

    private String script(String body) throws IOException {
        return Recordings.script(folder.resolve("perf.sh"), body).toString();
    }

    private Path record(RecordRequest request, String name) {
        Path output = folder.resolve(name);
        commandStatus = new Recorder(
                        request, SymbolOptions.DEFAULT, output, new RecordControl(printed::add), Progress.NONE)
                .record()
                .commandStatus();
        return output;
    }
}
