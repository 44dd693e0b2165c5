package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Test;

class WaitingCommandsTest {
    private static final Path IRREGULAR = Checkout.fixture("syscalls/irregular.data");
    private static final Path SYSCALLS = Checkout.example("syscalls.data");
    private static final Path WAITS = Checkout.example("waits.data");

    @Test
    void callsThatDoNotSimplyReturnAreToldAsTheyHappened() {
        List<String> lines = offbox("syscalls", IRREGULAR).lines();
        assertThat(lines.get(1)).endsWith("execve(?) = 0 <entry not recorded>");
        assertThat(lines)
                .anyMatch(line -> line.matches(".* syscall_9999\\(.*\\) = -1 ENOSYS"))
                .anyMatch(line ->
                        line.matches(".* 20.1 ms .* clock_nanosleep\\(CLOCK_REALTIME, .* -1 ERESTART_RESTARTBLOCK"))
                .anyMatch(line -> line.endsWith("rt_sigreturn() = -4"))
                .anyMatch(line -> line.matches(".*s +irregular/4216 +execve\\(0x.*\\) = 0"))
                .last()
                .asString()
                .endsWith("exit_group(0) = ? <unfinished>");
    }

    @Test
    void jsonHasTheKernelsTimesAndResults() {
        assertThat(offbox("syscalls", IRREGULAR, "--syscall", "pause", "--format", "json")
                        .lines())
                .singleElement()
                .asString()
                .startsWith("{\"start_ns\":2845993020922,\"duration_ns\":5233298,\"pid\":4214,\"tid\":4214,")
                .contains("\"args\":[]", "\"result\":-514,\"errno\":\"ERESTARTNOHAND\"", "\"frames\":[]");
    }

    @Test
    void theSummaryHasExactTimesAndNoneForCallsWithoutAny() {
        assertThat(offbox("syscalls", IRREGULAR, "--summary", "--format", "csv").lines())
                .startsWith(
                        "name,calls,errors,total_ns,min_ns,p50_ns,p99_ns,max_ns",
                        "clock_nanosleep,2,1,25172518,5100619,5100619,20071899,20071899")
                .endsWith("exit_group,1,0,0,,,,");
    }

    @Test
    void failedCallsComeWithTheirBacktraces() {
        List<String> lines = offbox("syscalls", SYSCALLS, "--no-host", "--failed", "--syscall", "openat", "--stacks")
                .lines();
        assertThat(lines).anyMatch(line -> line.matches(" +> open_tile_file.* /opt/tiles/src/\\w+\\.c:\\d+"));
        assertThat(lines)
                .filteredOn(line -> line.contains("openat("))
                .isNotEmpty()
                .allMatch(line -> line.matches(".* = -1 ENOENT, target (missing\\.tile|style\\.local\\.json)"));
    }

    @Test
    void aFilterByStackWorksWithoutPrintingStacks() {
        assertThat(offbox("syscalls", SYSCALLS, "--no-host", "--focus", "fetch_upstream", "--duration", "400")
                        .lines())
                .hasSize(2)
                .last()
                .asString()
                .contains(" read(");
    }

    @Test
    void aRecordingWithoutCallsIsRefusedWithTheCommandThatRecordsThem() {
        Run run = offbox("syscalls", Checkout.example("before.data"));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("perf trace record --call-graph dwarf");
    }

    @Test
    void aWaitForALockNamesTheThreadThatHeldIt() {
        assertThat(offbox("waits", WAITS, "--no-host", "--focus", "acquire_lock", "--duration", "5")
                        .lines())
                .anyMatch(line ->
                        line.matches(".* render-\\d/\\d+ +sleeping, woken by journal/\\d+, .* in the run queue.*"));
    }

    @Test
    void aWaitLastsFromOneSwitchRecordToTheNext() {
        assertThat(offbox("waits", IRREGULAR, "--duration", "10", "--format", "json")
                        .lines())
                .singleElement()
                .asString()
                .startsWith("{\"start_ns\":2845972584751,\"duration_ns\":20023880,");
    }
}
