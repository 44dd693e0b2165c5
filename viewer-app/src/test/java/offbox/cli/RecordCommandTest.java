package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import offbox.testing.Checkout;
import offbox.testing.LoopbackSshd;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class RecordCommandTest {
    private static final String SPINNING = "main;through_library;burn";

    @TempDir
    Path folder;

    @Test
    void ctrlCEndsARecordingHereAndKeepsIt() throws Exception {
        String said = recordUntilCtrlC("-o", "here.tar");

        assertThat(said).contains("Wrote here.tar", "Open it with: offbox here.tar");
        assertThat(offbox("fold", "--no-host", folder.resolve("here.tar")).out())
                .contains(SPINNING);
    }

    @Test
    void ctrlCEndsARecordingOverSshAndStillFetchesIt() throws Exception {
        try (LoopbackSshd sshd = new LoopbackSshd(Files.createDirectory(folder.resolve("sshd")))) {
            sshd.with("perf").withBusyBox("sh", "tar", "cat", "dd", "rm");

            String said = recordUntilCtrlC(
                    "--ssh", LoopbackSshd.HOST, "--ssh-config", sshd.config().toString(), "-o", "there.tar.zst");

            assertThat(said).contains("perf record: Captured", "Wrote there.tar.zst");
            assertThat(offbox("fold", "--no-host", folder.resolve("there.tar.zst"))
                            .out())
                    .contains(SPINNING);
            assertThat(sshd.temp()).isEmptyDirectory();
        }
    }

    @Test
    void pullTakesTheSymbolsThatTheTargetLacksFromThisMachine() throws IOException {
        try (LoopbackSshd sshd = new LoopbackSshd(Files.createDirectory(folder.resolve("sshd")))) {
            sshd.withBusyBox("sh", "tar");
            Path example = Checkout.example("before.data");
            Files.copy(example, sshd.home().resolve("a 'b' $c.data"));
            Path pack = folder.resolve("pulled.tar");

            Run pull = offbox(
                    "pull",
                    "board:a 'b' $c.data",
                    "--ssh-config",
                    sshd.config(),
                    "--archive",
                    example + ".tar.bz2",
                    "-o",
                    pack);

            assertThat(pull.err()).contains("Wrote " + pack);
            assertThat(offbox("fold", "--no-host", pack).lines())
                    .isEqualTo(offbox("fold", "--no-host", example).lines());
        }
    }

    @Test
    void packListsWhatItCouldNotFindAndNeverReplacesItsInput() throws IOException {
        Path alone = Files.copy(Checkout.example("before.data"), folder.resolve("alone.data"));

        assertThat(offbox("pack", alone, "--no-host", "-o", folder.resolve("p.tar"))
                        .err())
                .containsPattern("Not found: /.*tile.* \\(build id [0-9a-f]+\\)");
        assertThat(offbox("pack", alone, "-o", alone).status()).isEqualTo(1);
        assertThat(alone).hasSameBinaryContentAs(Checkout.example("before.data"));
    }

    @ParameterizedTest
    @CsvSource({
        "board:/a:b,board",
        "me@board:x,me@board",
        "[::1]:/x,[::1]",
        "board:/[x]:y,board",
        "ssh://board:2222:/x,ssh://board:2222",
        "ssh://board:/x,ssh://board"
    })
    void theHostEndsAtTheRightColon(String place, String host) {
        assertThat(place.substring(0, PullCommand.endOfHost(place))).isEqualTo(host);
    }

    @ParameterizedTest
    @CsvSource({
        "record,Give a command to run",
        "record --pid 1 -- true,not both",
        "record --duration 0 -- true,more than 0 seconds",
        "pull perf.data,a colon and a path"
    })
    void wrongUsageSaysWhatIsWrong(String line, String message) {
        Run run = offbox((Object[]) line.split(" ", -1));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    /** As a terminal does, this signals the whole process group: Offbox, and the perf or ssh that it started. */
    private String recordUntilCtrlC(String... options) throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        List<String> command =
                new ArrayList<>(List.of(Prerequisites.program("setsid").toString()));
        command.addAll(List.of("env", "--default-signal=INT", java.toString()));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName(), "record"));
        command.addAll(List.of(options));
        command.addAll(List.of("--", Spinner.build(folder.resolve("spin")).toString(), "0"));
        Process offbox = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader said = offbox.inputReader()) {
            assertThat(said.lines().filter("ready"::equals).findFirst()).isPresent();
            Programs.run(folder, "sh", "-c", "kill -INT -" + offbox.pid());
            String rest = said.lines().collect(Collectors.joining("\n"));
            assertThat(offbox.waitFor()).as(rest).isZero();
            return rest;
        } finally {
            offbox.destroyForcibly();
        }
    }
}
