package offbox.cli.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import offbox.testing.LoopbackSshd;
import offbox.testing.Prerequisites;
import offbox.testing.Spinner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Processes that run already, recorded here and over ssh. */
@Tag("slow")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AttachTest {
    private static final String SPINNING = "main;through_library;burn";

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();
    private Workplace place;
    private Path spin;
    private LoopbackSshd sshd;

    @BeforeEach
    void build() throws Exception {
        place = new Workplace(folder);
        spin = Spinner.build(folder.resolve("built"));
    }

    @AfterEach
    void endAll() {
        started.forEach(Workplace::end);
        if (sshd != null) {
            sshd.close();
        }
    }

    @Test
    void aListOfProcessesIncludesTheChildrenThatTheyHave() throws Exception {
        Files.copy(spin, spin.resolveSibling("worker"), StandardCopyOption.COPY_ATTRIBUTES);
        Process parent = start("sh", "-c", "built/worker 0; :");
        Process single = start(spin, 0);

        record(false, "--pid", parent.pid() + "," + single.pid());

        assertThat(stacks())
                .anyMatch(stack -> stack.startsWith("worker;"))
                .anyMatch(stack -> stack.startsWith("spin;"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeletedProgramIsTakenFromItsProcess(boolean overSsh) throws Exception {
        Process running = start(spin, 0);
        Files.delete(spin);

        record(overSsh, "--pid", running.pid());

        assertThat(stacks()).anyMatch(stack -> stack.contains(SPINNING));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aContainersFilesAreTakenFromItsRoot(boolean overSsh) throws Exception {
        Prerequisites.require(place.start("unshare", "-m", "true").waitFor() == 0, "this user may not mount");
        Files.createDirectory(folder.resolve("app"));
        Process running = start(
                "unshare",
                "-m",
                "sh",
                "-c",
                "mount -t tmpfs none app && cp built/* app && rm built/* && exec app/spin 0");

        record(overSsh, "--pid", running.pid());

        assertThat(stacks()).anyMatch(stack -> stack.contains(SPINNING));
    }

    @Test
    void aProcessThatMostlySleepsIsShownAsleepAndItsOpenFilesAreKnown() throws Exception {
        Spinner.requirePerf(folder, "raw_syscalls:sys_enter,sched:sched_switch");
        Process sleeper = start("sh", "-c", "exec 3>>journal; echo ready; read -r line; echo once >&3; read -r line");
        Process offbox = Workplace.await(
                place.startOffbox("record", "--causes", "--pid", sleeper.pid(), "--duration", 3), "offbox: Recording");

        Thread.sleep(1000);
        sleeper.outputWriter().append("go\n").flush();
        Workplace.finish(offbox).success();

        long wall = place.read("fold", "perf.data", "--cost", "wall").stream()
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
        assertThat(wall).isGreaterThan(2_900_000_000L);
        assertThat(place.read("syscalls", "perf.data", "--format", "json"))
                .anyMatch(call -> call.contains("\"write\"") && call.contains("/journal\""));
    }

    private Process start(Object... command) throws IOException {
        Process process = place.start(command);
        started.add(process);
        return Workplace.await(process, "ready");
    }

    private void record(boolean overSsh, Object... whom) throws Exception {
        List<Object> words = new ArrayList<>(List.of("record", "--duration", 0.7, "-o", "run.tar"));
        words.addAll(List.of(whom));
        if (overSsh) {
            sshd = new LoopbackSshd(Files.createDirectory(folder.resolve("sshd")));
            sshd.with("perf").withBusyBox("sh", "tar", "cat", "dd", "rm", "sleep", "ls");
            words.addAll(List.of(
                    "--ssh", LoopbackSshd.HOST, "--ssh-config", sshd.config(), "--ssh-option", "Compression=no"));
            Files.writeString(sshd.config(), "RemoteCommand tmux\n", StandardOpenOption.APPEND);
        }
        place.offbox(words.toArray()).success();
    }

    private List<String> stacks() {
        return place.read("fold", "run.tar", "--no-host");
    }
}
