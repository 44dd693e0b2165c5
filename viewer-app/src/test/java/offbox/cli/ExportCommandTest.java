package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import offbox.testing.Checkout;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ExportCommandTest {
    private static final Path BEFORE = Checkout.example("before.data");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "before.data,samples --format json",
        "before.data,samples --format json --no-inline",
        "before.data,info --format json",
        "before.data,report --sort srcline --format csv",
        "before.data,fold --no-inline --comm encoder",
        "syscalls.data,syscalls --stacks --format json",
        "waits.data,waits --format json",
        "waits.data,fold --cost wall"
    })
    void aSavedProfileAnswersAsItsRecordingDoes(String example, String command) {
        Path recording = Checkout.example(example);
        assertThat(ask(command, save(recording))).isNotEmpty().isEqualTo(ask(command, recording));
    }

    @Test
    void aSavedProfileServesOnEitherSideOfAComparison() {
        Path after = Checkout.example("after.data");
        List<String> expected = ask("diff --format json", BEFORE, after);

        assertThat(ask("diff --format json", save(BEFORE), after)).isNotEmpty().isEqualTo(expected);
        assertThat(ask("diff --format json", BEFORE, save(after))).isEqualTo(expected);
    }

    @Test
    void noRepairMustBeGivenWhenSavingAndOtherwiseSaysSo() throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        Path spin = Spinner.build(folder.resolve("spin"));
        Programs.run(
                folder,
                "sh",
                "-c",
                "perf record -q -N -e cpu-clock:u --user-callchains --call-graph dwarf -o perf.data " + spin + " 100");
        Files.delete(spin.resolveSibling("libthrough.so"));
        Path recording = folder.resolve("perf.data");
        Path raw = folder.resolve("raw.offbox");
        offbox("export", recording, "--no-repair", "-o", raw).lines();

        assertThat(offbox("fold", "--no-repair", save(recording)).err()).contains("--no-repair cannot undo");
        assertThat(offbox("fold", "--no-repair", raw).err()).doesNotContain("cannot undo");
        assertThat(ask("fold --no-repair", raw))
                .isEqualTo(ask("fold --no-repair", recording))
                .isNotEqualTo(ask("fold", recording));
    }

    @Test
    void filtersAreRefusedForASavedProfileWhichIsAlwaysWhole() {
        Run run = offbox("export", BEFORE, "--comm", "encoder", "-o", folder.resolve("x.offbox"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("holds the whole recording");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theRealPprofAgreesOnARecording() {
        offbox("export", BEFORE, "-o", folder.resolve("cpu.pb.gz")).lines();

        assertThat(Programs.run(folder, "go", "tool", "pprof", "-top", "-sample_index=samples", "cpu.pb.gz"))
                .contains("Total samples = 2121")
                .containsPattern("213 +10.04% +10.04% +213 +10.04% +crc32");
    }

    @Test
    void foldedOutputOpensAgain() throws IOException {
        List<String> folded = ask("fold --cost samples", BEFORE);
        assertThat(ask("fold", Files.write(folder.resolve("x.folded"), folded))).isEqualTo(folded);
    }

    @Test
    void textWhoseEntriesDifferInCostComesWithAWarning() {
        Path text = folder.resolve("x.perf.txt");
        assertThat(offbox("export", Checkout.example("waits.data"), "--cost", "off-cpu", "-o", text)
                        .err())
                .contains("shows wrong shares");
        assertThat(offbox("export", BEFORE, "-o", text).err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.perf.txt", "x.pb.gz", "x.speedscope.json"})
    void everyExportOpensAgainWithTheSameCosts(String name) {
        for (String cost : List.of("period", "off-cpu", "wall")) {
            Path exported = folder.resolve(cost + name);
            offbox("export", Checkout.example("waits.data"), "--cost", cost, "-o", exported)
                    .lines();
            assertThat(ask("fold --split none", exported))
                    .isEqualTo(ask("fold --split none --cost " + cost, Checkout.example("waits.data")));
        }
    }

    private Path save(Path recording) {
        Path saved = folder.resolve(recording.getFileName() + ".offbox");
        offbox("export", recording, "-o", saved).lines();
        return saved;
    }

    private static List<String> ask(String command, Path... files) {
        return offbox(Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(files))
                        .toArray())
                .lines();
    }
}
