package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import offbox.testing.Checkout;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class SuggestedRecordingTest {
    @ParameterizedTest
    @CsvSource({"syscall-time, clock_nanosleep", "off-cpu, [sleeping]", "wall, [sleeping]"})
    void theCommandInARefusalRecordsTheCost(String cost, String leaf, @TempDir Path folder) throws Exception {
        Spinner.requirePerf(folder, "raw_syscalls:sys_enter,sched:sched_switch");
        Run refused = offbox("fold", Checkout.example("before.data"), "--cost", cost);
        assertThat(refused.status()).isEqualTo(1);
        String arguments = refused.err().split("record with: perf ", -1)[1].strip();

        Programs.run(folder, "perf", arguments.replace("COMMAND", "sleep 0.05").split(" ", -1));

        long slept = offbox("fold", folder.resolve("perf.data"), "--no-host", "--cost", cost).lines().stream()
                .filter(line -> line.contains(";" + leaf + " "))
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
        assertThat(slept).isGreaterThan(10_000_000);
    }
}
