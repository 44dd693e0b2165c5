package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Info, samples, fold, report and flamegraph on the examples. The counts are those of perf script and perf report. */
@Tag("slow")
class BasicCommandsTest {
    private static final Path BEFORE = Checkout.example("before.data");

    @Test
    void infoTellsOfTheMachineAndOfEachBinarysStatusAndCost() {
        assertThat(offbox("info", BEFORE, "--format", "json").lines())
                .singleElement()
                .asString()
                .contains(
                        "\"arch\":\"x86_64\",\"byte_order\":\"little\",\"hostname\":\"maps-1\"",
                        "\"samples\":2121,\"lost\":0",
                        "{\"path\":\"/opt/tiles/tiles\",\"build_id\":\"0e412171a88b72a804bcfac6c6f3b9007da526de\"",
                        "\"status\":\"found\",\"source\":\"before.data.tar.bz2\"",
                        "\"self\":8450197623,\"total\":8450197623",
                        "\"diagnostics\":[]");
        assertThat(offbox("info", BEFORE).out()).containsPattern("100.0 % +100.0 % +found .* /opt/tiles/tiles");
    }

    @Test
    void aMissingBinaryIsAWarningAndTheRestStillOpens(@TempDir Path folder) throws IOException {
        Run run = offbox("report", Files.copy(BEFORE, folder.resolve("alone.data")), "--sort", "dso", "--no-host");
        assertThat(run.lines().get(0)).isEqualTo("alone.data, cpu-clock:u: 8.45 s in 2,121 samples");
        assertThat(run.err()).startsWith("offbox: warning: tiles (build id 0e412171");
    }

    @Test
    void aSampleHasTheKeysOfTheContract() {
        assertThat(offbox("samples", BEFORE, "--format", "json", "--limit", 1).lines())
                .singleElement()
                .asString()
                .startsWith("{\"time_ns\":1198066967451,\"pid\":19272,\"tid\":19272,\"cpu\":0,\"comm\":\"tiles\","
                        + "\"event\":\"cpu-clock:u\",\"period\":3984063,\"stack\":\"complete\",\"frames\":[{\"symbol\":"
                        + "\"next_token\",\"dso\":\"/opt/tiles/tiles\",\"address\":\"0x4019fb\",\"inlined\":false,"
                        + "\"inferred\":false,\"file\":\"/opt/tiles/src/")
                .contains("},{\"symbol\":\"_start\"")
                .endsWith("}]}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2121|--pid 19272",
                "588|--tid 19275",
                "1110|--comm render-1,render-2",
                "1533|--exclude-tid 19275",
                "960|--cpu 1",
                "2121|--cpu 0-1 --event cpu-clock",
                "145|--time 2,3",
                "213|--focus ^crc32$",
                "1908|--ignore ^crc32$",
                "375|--comm encoder --drop-function crc32"
            })
    void everyCommandKeepsTheSameSamples(int samples, String filter) {
        assertThat(run("samples", filter, "--format", "json")).hasSize(samples);
        assertThat(sumOfLastFields(run("fold", filter, "--cost", "samples"), ' '))
                .isEqualTo(samples);
        List<String> report = run("report", filter, "--cost", "samples", "--sort", "tid", "--format", "csv");
        assertThat(sumOfLastFields(report.subList(1, report.size()), ',')).isEqualTo(samples);
        assertThat(run("flamegraph", filter, "--cost", "samples"))
                .anyMatch(line -> line.contains("data-to=\"" + samples + "\""));
    }

    @Test
    void anInlinedFunctionHasItsOwnRowUnlessPerfsAreAskedFor() {
        String row = "{\"symbol\":\"find_collisions\",\"dso\":\"/opt/tiles/tiles\",\"self\":%d,\"total\":213}";
        assertThat(run("report", "--cost samples --sort sym --format json")).contains(row.formatted(213 - 154));
        assertThat(run("report", "--cost samples --no-inline --format json")).contains(row.formatted(213));
    }

    @Test
    void aFoldedLineGoesFromTheThreadToTheLeaf() {
        assertThat(run("fold", "--cost samples --focus crc32"))
                .containsExactly("encoder;_thread_start;run_thread;encoder_worker;encode_png;write_chunk;crc32 213");
    }

    @Test
    void aLimitOfZeroIsNoLimit() {
        assertThat(run("report", "--sort tid --format json --limit 0")).hasSize(5);
        assertThat(run("report", "--sort tid --format json --limit 2")).hasSize(2);
    }

    @Test
    void aFilterOfSystemCallsKeepsTheSamplesFromTheirEntriesToTheirExits() {
        Run run = offbox("samples", Checkout.example("syscalls.data"), "--syscall", "read", "--format", "json");
        assertThat(run.lines()).hasSize(2 * 17).allMatch(line -> line.contains("\"fields\":{\"id\":0,"));
        assertThat(run.err()).isEmpty();
    }

    @Test
    void aCostThatWasNotRecordedIsRefusedWithTheCommandThatRecordsIt() {
        Run run = offbox("report", BEFORE, "--cost", "syscall-time");
        assertThat(run.status()).isEqualTo(Command.UNUSABLE_INPUT);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).contains("perf trace record");
    }

    @Test
    void aGraphAgainstABaselineNamesBothAndHasTheSameBytesEachTime() {
        Object[] line = {"flamegraph", Checkout.example("after.data"), "--baseline", BEFORE};
        assertThat(offbox(line).out())
                .contains("after.data against before.data", "1 slower, 1 new, 1 faster")
                .isEqualTo(offbox(line).out());
    }

    private static List<String> run(String command, String words, String... more) {
        List<Object> arguments = new ArrayList<>(List.of(command, BEFORE));
        arguments.addAll(List.of(words.split(" ", -1)));
        arguments.addAll(List.of(more));
        return offbox(arguments.toArray()).lines();
    }

    private static long sumOfLastFields(List<String> lines, char separator) {
        return lines.stream()
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(separator) + 1)))
                .sum();
    }
}
