package offbox.cli.hardware;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.cli.Run;
import offbox.testing.CounterRecording;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountersTest {
    @TempDir
    Path folder;

    /** "add" runs 3 instructions a cycle, "chase" 0.25, and "rare" has too few samples to tell. */
    private Path recording() {
        return CounterRecording.of("cycles:u", "instructions:u", "cache-misses:u")
                .samples(20, 0, 100, "main;add")
                .samples(60, 1, 100, "main;add")
                .samples(40, 0, 100, "main;chase")
                .samples(10, 1, 100, "main;chase")
                .samples(25, 2, 2, "main;chase")
                .samples(2, 0, 100, "main;rare")
                .samples(2, 1, 100, "main;rare")
                .samples(1, 2, 2, "main;unseen")
                .write(folder);
    }

    private static List<String> words(Run run) {
        return run.lines().stream()
                .map(line -> line.strip().replaceAll(" {2,}", "|"))
                .toList();
    }

    @Test
    void textHasTheOtherEventsAndTheirUsualRatios() {
        assertThat(words(offbox("report", recording(), "--no-children")))
                .containsSubsequence(
                        "Self %|Self|instructions|cache-misses|IPC|Cache MPKI|Binary|Function",
                        "64.5 %|4,000|1,000|50|0.25|50.0|perf-4242.map|chase",
                        "32.3 %|2,000|6,000|0|3.00|0|perf-4242.map|add",
                        "3.2 %|200|200|0|perf-4242.map|rare");
    }

    @Test
    void programsGetOnlyTheColumnsThatTheyAskFor() {
        Path file = recording();

        assertThat(offbox("report", file, "--format", "csv").lines()).startsWith("symbol,dso,self,total");
        assertThat(offbox("report", file, "--format", "csv", "--columns", "cache-misses", "--ratio", "ipc")
                        .lines())
                .startsWith("symbol,dso,self,total,self_cache_misses,total_cache_misses,self_ipc,total_ipc")
                .contains(
                        "add,/tmp/perf-4242.map,2000,2000,0,0,3.0,3.0",
                        "rare,/tmp/perf-4242.map,200,200,0,0,,",
                        "unseen,/tmp/perf-4242.map,0,0,2,2,,");
    }

    @Test
    void treesHaveTheRatioOfEachPathInBothDirections() {
        Path file = recording();

        assertThat(words(offbox("report", file, "--tree", "--ratio", "ipc")))
                .anyMatch(line -> line.matches(".*\\|1\\.16\\|.*main"))
                .anyMatch(line -> line.matches(".*\\|0\\.25\\|.*chase"));
        assertThat(words(offbox("report", file, "--tree", "--reverse", "--ratio", "instructions/cycles")))
                .anyMatch(line -> line.matches(".*\\|3\\.00\\|.*main"))
                .anyMatch(line -> line.matches(".*\\|0\\.25\\|.*main"));
    }

    @Test
    void onAHybridCpuARatioIsOfAllCoresOrOfTheOnePicked() {
        Path file = CounterRecording.of(
                        "cpu_atom/cycles/", "cpu_core/cycles/", "cpu_atom/instructions/", "cpu_core/instructions/")
                .samples(10, 0, 100, "work")
                .samples(10, 1, 100, "work")
                .samples(10, 2, 100, "work")
                .samples(30, 3, 100, "work")
                .write(folder);

        assertThat(offbox("report", file, "--ratio", "ipc").out()).contains(" 2.00 ");
        assertThat(offbox("report", file, "--ratio", "ipc", "--event", "cpu_core/cycles/")
                        .out())
                .contains(" 3.00 ");
        assertThat(words(offbox("report", file, "--ratio", "ipc", "--sort", "core-type")))
                .contains("50.0 %|1,000|1.00|cpu_atom", "50.0 %|1,000|3.00|cpu_core");
    }

    @Test
    void anEventOfOneKindOfCoreIsDividedByThatKindAlone() {
        Path file = CounterRecording.of("cpu_atom/cycles/", "cpu_core/cycles/", "cpu_core/instructions/")
                .samples(50, 0, 100, "work")
                .samples(10, 1, 100, "work")
                .samples(30, 2, 100, "work")
                .write(folder);

        assertThat(offbox("report", file).out()).contains("IPC on cpu_core (self)", " 3.00 ");
    }

    @Test
    void aFlameGraphIsAsWideAsOneEventAndColouredByARatio() throws IOException {
        Path svg = folder.resolve("ipc.svg");
        offbox("flamegraph", recording(), "--ratio", "ipc", "-o", svg).lines();

        assertThat(Files.readString(svg))
                .contains("IPC: 3.00 (whole graph 1.16)", "IPC: 0.25 (whole graph 1.16)", "IPC: too few samples")
                .doesNotContain("unseen");
    }

    @Test
    void aRatioWithoutItsEventsSaysHowToRecordThem() {
        Run run = offbox("report", recording(), "--ratio", "branch-miss-rate");

        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("choose one of ipc", "perf record -e '{branches,branch-misses}:S'");
    }

    @Test
    void eventsOfDifferentCodeGiveNoRatioUnasked() {
        Path file = CounterRecording.of("cycles", "instructions:u")
                .samples(20, 0, 100, "work")
                .samples(20, 1, 100, "work")
                .write(folder);

        assertThat(offbox("report", file).out()).contains("instructions").doesNotContain("IPC");
    }
}
