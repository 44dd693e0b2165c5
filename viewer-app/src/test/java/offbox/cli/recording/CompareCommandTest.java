package offbox.cli.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import offbox.testing.LoopbackSshd;
import offbox.testing.Spinner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CompareCommandTest {
    @TempDir
    Path folder;

    private Workplace place;
    private Path spin;

    @BeforeEach
    void build() throws Exception {
        place = new Workplace(folder);
        spin = Spinner.build(folder.resolve("built"));
    }

    @Test
    void bothAreWarmedUpAndRecordedInTurnAndTheSlowerFailsTheGate() throws Exception {
        Workplace.Ended ended = place.offbox(
                "compare",
                "--runs",
                4,
                "-o",
                "runs",
                "--fail-above",
                20,
                "--normalize",
                "none",
                "--format",
                "json",
                "printf a >>order; built/spin 100",
                "printf b >>order; built/spin 500");

        assertThat(ended.status()).as(ended.said()).isEqualTo(3);
        assertThat(ended.said())
                .contains("Warm-up 1 of 1", "Run 4 of 4", "\"runs_after\":4")
                .doesNotContain("ready");
        assertThat(folder.resolve("order")).hasContent("ababababab");
        assertThat(folder.resolve("runs/after").toFile().list())
                .containsExactlyInAnyOrder("run-1.offbox", "run-2.offbox", "run-3.offbox", "run-4.offbox");
        assertThat(place.offbox("compare", "-o", "runs", "true", "true").said()).contains("runs/before is not empty");
    }

    @Test
    void aCommandThatFailsStopsItWithItsOutput() throws Exception {
        Workplace.Ended ended =
                place.offbox("compare", "--warmup", 0, "-o", "runs", "echo fine", "echo no input >&2; exit 4");

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.said())
                .endsWith("The command after failed with status 4, so nothing is compared. It printed:\nno input");
        assertThat(folder.resolve("runs/before")).isEmptyDirectory();
    }

    @Test
    void overSshOneConnectionServesAllRunsAndEachHasItsNames() throws Exception {
        try (LoopbackSshd sshd = new LoopbackSshd(Files.createDirectory(folder.resolve("sshd")))) {
            sshd.with("perf").withBusyBox("sh", "tar", "cat", "dd", "rm");

            String said = place.offbox(
                            "compare",
                            "--ssh",
                            LoopbackSshd.HOST,
                            "--ssh-config",
                            sshd.config(),
                            "--ssh-option",
                            "PermitLocalCommand=yes",
                            "--ssh-option",
                            "LocalCommand=echo connected >>log",
                            "--runs",
                            2,
                            "--warmup",
                            0,
                            "-F",
                            499,
                            "-o",
                            "runs",
                            spin + " 60",
                            spin + " 120")
                    .success();

            assertThat(said).contains("2 runs");
            assertThat(sshd.temp()).isEmptyDirectory();
        }
        assertThat(folder.resolve("log")).hasContent("connected");
        assertThat(place.read("fold", "runs/after/run-2.offbox"))
                .anyMatch(stack -> stack.contains("main;through_library;burn"));
    }
}
