package offbox.collect;

import static offbox.collect.Recordings.SPINNING;
import static offbox.collect.Recordings.cpu;
import static offbox.collect.Recordings.openElsewhere;
import static offbox.collect.Recordings.stacks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import offbox.binaries.Binary;
import offbox.bytes.Bytes;
import offbox.collect.shell.SshHost;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.perfdata.PerfData;
import offbox.profile.Profile;
import offbox.sources.SymbolOptions;
import offbox.testing.LoopbackSshd;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class SshTest {
    @TempDir
    Path folder;

    private final List<String> printed = new CopyOnWriteArrayList<>();
    private LoopbackSshd sshd;
    private SshHost board;
    private Path pack;
    private RecordControl control;

    @BeforeEach
    void startServer() throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        sshd = new LoopbackSshd(Files.createDirectory(folder.resolve("sshd")));
        board = new SshHost(LoopbackSshd.HOST, List.of("-F", sshd.config().toString()));
        pack = folder.resolve("board.tar.zst");
        control = new RecordControl(printed::add);
    }

    @AfterEach
    void stopServer() {
        if (sshd != null) {
            sshd.close();
        }
    }

    @Test
    void thePackNamesEveryStackAfterTheTargetsBinariesAreGone() throws IOException {
        sshd.with("perf").withBusyBox("sh", "tar", "cat", "dd", "rm");
        Path spin = Spinner.build(folder.resolve("it's a \\t $(touch pwned) `folder`"));
        List<String> words = List.of("two words", "it's", "\"$HOME\"", "`id`;*", "back\\slash", "", "größe");

        record(cpu(board, Stream.concat(Stream.of(spin, 200), words.stream()).toArray()));
        List<String> withTheTargetAtHand = stacks(ProfileLoader.load(pack, LoadOptions.DEFAULT, Progress.NONE));
        Files.delete(spin);
        Files.delete(spin.resolveSibling("libthrough.so"));

        assertThat(printed)
                .containsSequence(words.stream().map(word -> "[" + word + "]").toList());
        Profile profile = openElsewhere(pack);
        // The kernel notes no build id for the vDSO.
        assertThat(profile.binaries())
                .filteredOn(binary -> !binary.name().equals("[vdso]"))
                .extracting(Binary::status)
                .containsOnly(Binary.Status.FOUND);
        assertThat(profile.binaries()).extracting(Binary::name).contains("spin", "libthrough.so", "libc.so.6");
        assertThat(stacks(profile))
                .filteredOn(stack -> stack.contains(";burn"))
                .hasSizeGreaterThan(20)
                .allMatch(stack -> stack.startsWith("_start;") && stack.contains(SPINNING));
        assertThat(stacks(profile))
                .isEqualTo(withTheTargetAtHand)
                .noneMatch(stack -> stack.matches(".*(spin|libthrough\\.so)\\+0x.*"));
        assertThat(sshd.temp()).isEmptyDirectory();
        assertThat(sshd.home()).isEmptyDirectory();
    }

    @Test
    void perfShellAndTarAreAllThatTheTargetNeeds() throws IOException {
        sshd.with("perf", "sh", "tar");
        control = new RecordControl(whenReady(() -> control.stop()));

        record(cpu(board, Spinner.build(folder.resolve("a\\tb")), 0));

        Profile profile = openElsewhere(pack);
        assertThat(profile.binaries())
                .filteredOn(binary -> !binary.name().equals("[vdso]")) // no file, so it takes dd
                .extracting(Binary::status)
                .containsOnly(Binary.Status.FOUND);
        assertThat(stacks(profile)).anyMatch(stack -> stack.endsWith(SPINNING));
        assertThat(printed).anyMatch(line -> line.contains("perf record: Captured"));
    }

    @Test
    void aDroppedConnectionStopsPerfAndLeavesAWholeRecordingToPull() throws Exception {
        sshd.with("perf", "sh", "tar", "cat", "dd");
        control = new RecordControl(whenReady(sshd::dropConnections));
        Path spin = Spinner.build(folder.resolve("spin"));

        assertThatThrownBy(() -> record(cpu(board, spin, 0)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(
                        "connection to board was lost",
                        "offbox pull board:" + sshd.temp(),
                        "--ssh-config " + sshd.config());

        Path left;
        try (Stream<Path> files = Files.list(sshd.temp())) {
            left = files.findFirst().orElseThrow();
        }
        for (ProcessHandle perf : runningWith(left)) {
            perf.onExit().join();
        }
        assertThat(new PerfData(Bytes.map(left)).isUnfinished()).isFalse();
        pull(left.toString());
        assertThat(stacks(openElsewhere(pack))).anyMatch(stack -> stack.endsWith(SPINNING));
        assertThat(left).exists();
    }

    @Test
    void pullFetchesAThreadsFolderWithoutBuildIdsAndListsWhatIsGone() throws IOException {
        sshd.with("sh", "tar", "cat", "dd");
        Path spin = Spinner.build(folder.resolve("spin"));
        String perf =
                "perf record -q -N -B --threads -e cpu-clock:u --user-callchains --call-graph dwarf -o 'my $data' ";
        Programs.run(sshd.home(), "sh", "-c", perf + spin + " 100");
        Files.delete(spin.resolveSibling("libthrough.so"));

        Pack pulled = pull("~/my $data");

        assertThat(pulled.missing()).extracting(Binary::name).containsExactly("libthrough.so");
        assertThat(stacks(openElsewhere(pack))).anyMatch(stack -> stack.endsWith(";burn"));
    }

    @Test
    void pullLeavesOutAProgramThatWasReplacedSince() throws IOException {
        sshd.with("sh", "tar", "cat", "dd", "ls", "stat");
        Path spin = Spinner.build(folder.resolve("spin"));
        String record = "perf record -q -N -z -e cpu-clock:u --user-callchains --call-graph dwarf -o perf.data " + spin
                + " 100";
        Programs.run(sshd.home(), "sh", "-c", record + "; cp " + spin + " later; mv later " + spin);

        assertThat(pull("perf.data").missing()).extracting(Binary::name).containsExactly("spin");
    }

    @Test
    void eachThingThatIsMissingOnTheTargetIsNamed() throws IOException {
        sshd.with("sh", "tar");
        assertThatThrownBy(() -> record(cpu(board, "true")))
                .hasMessageContainingAll("perf was not found on board", "apt install linux-perf");
        assertThatThrownBy(() -> pull("no such.data")).hasMessageContaining("no such.data on board does not exist");
        sshd.with("perf");
        assertThatThrownBy(() -> record(cpu(board, "./nothing")))
                .hasMessageContaining("./nothing was not found on board");
        assertThat(pack).doesNotExist();
    }

    @Test
    void aRefusedLoginQuotesSsh() throws IOException {
        Files.writeString(sshd.config().resolveSibling("user.pub"), "");
        assertThatThrownBy(() -> pull("perf.data"))
                .hasMessageContainingAll("could not connect to board", "Permission denied", "'ssh board'");
    }

    private static List<ProcessHandle> runningWith(Path argument) {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains("-o " + argument))
                .toList();
    }

    private Consumer<String> whenReady(Runnable action) {
        return line -> {
            printed.add(line);
            if (line.equals("ready")) {
                action.run();
            }
        };
    }

    private void record(RecordRequest request) {
        new Recorder(request, SymbolOptions.DEFAULT, pack, control, Progress.NONE).record();
    }

    private Pack pull(String path) {
        return Puller.pull(board, path, SymbolOptions.DEFAULT, pack, printed::add, Progress.NONE);
    }
}
