package offbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffCommandTest {
    @TempDir
    Path folder;

    private Path before;
    private Path after;

    /** The second run is twice as long; beyond that, price triples and audit is new. */
    @BeforeEach
    void writeStacks() throws IOException {
        before = Files.writeString(
                folder.resolve("before.folded"), "main;a 300\nmain;b 300\nmain;c 200\nmain;price 200\n");
        after = Files.writeString(
                folder.resolve("after.folded"),
                "main;a 600\nmain;b 600\nmain;c 400\nmain;price 1200\nmain;audit 100\n");
    }

    @Test
    void jsonHasMeasuredCostsAndNullWhereThereIsNoRatio() {
        List<String> lines = offbox("diff", before, after, "--format", "json").lines();
        assertThat(lines).hasSize(6);
        assertThat(lines.get(0).replace(" ", ""))
                .startsWith("{\"symbol\":\"price\",\"dso\":null,\"self_before\":200,\"self_after\":1200,"
                        + "\"total_before\":200,\"total_after\":1200,\"scale\":2.0,\"ratio\":3.0,\"ratio_low\":2.5")
                .contains("\"verdict\":\"slower\",\"runs_before\":1,\"runs_after\":1,\"total_verdict\":\"slower\"");
        assertThat(lines.get(1).replace(" ", ""))
                .contains("\"audit\"", "\"ratio\":null", "\"ratio_high\":null", "\"verdict\":\"new\"");
    }

    @Test
    void csvHasTheSameColumns() {
        assertThat(offbox("diff", before, after, "--format", "csv", "--limit", 1)
                        .lines())
                .hasSize(2)
                .first(STRING)
                .startsWith(
                        "symbol,dso,self_before,self_after,total_before,total_after,scale,ratio,ratio_low,ratio_high,verdict,runs_before,");
    }

    @Test
    void textShowsTheCommonFactorAndTheFindings() {
        assertThat(offbox("diff", before, after).out())
                .contains("Common factor ×2.00", "1 slower, 1 new.")
                .containsPattern("slower +own +200 +1,200 +\\+400 +×3.00 .* price");
        assertThat(offbox("diff", before, after, "--normalize", "none").out()).contains("4 slower, 1 new.");
    }

    @Test
    void failAboveGivesStatusThreeOnlyBeyondItsShare() {
        Run failed = offbox("diff", before, after, "--fail-above", 39);
        assertThat(failed.status()).isEqualTo(3);
        assertThat(failed.err()).contains("price is slower and adds 40.0 %").doesNotContain("audit");
        assertThat(offbox("diff", before, after, "--fail-above", 41).status()).isZero();
        assertThat(offbox("diff", before, before, "--fail-above", 0).status()).isZero();
    }

    @Test
    void failAboveDoesNotPassAnEmptySide() {
        assertThat(offbox("diff", before, after, "--focus", "audit", "--fail-above", 5)
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aMissingFileOnEitherSideIsNamed() {
        Path missing = folder.resolve("missing.data");
        for (Run run : List.of(offbox("diff", missing, after), offbox("diff", before, missing))) {
            assertThat(run.status()).isEqualTo(1);
            assertThat(run.err()).contains("missing.data does not exist");
        }
    }

    @Test
    void oneRunASideSaysWhatItCannotSeeAlsoWhenItFailsAJob() {
        assertThat(offbox("diff", before, after).out()).contains("cannot see variation between runs", "offbox compare");
        assertThat(offbox("diff", before, after, "--format", "json", "--fail-above", 5)
                        .err())
                .contains("cannot see variation between runs");
    }

    @Test
    void aFolderIsASideOfManyRuns() throws IOException {
        for (int run = 0; run < 3; run++) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("a")).resolve(run + ".folded"),
                    "main;a 300\nmain;b 300\nmain;price " + (199 + run) + "\n");
            Files.writeString(
                    Files.createDirectories(folder.resolve("b")).resolve(run + ".folded"),
                    "main;a 300\nmain;b 300\nmain;price " + (599 + run) + "\n");
        }
        Files.writeString(folder.resolve("a/.DS_Store"), "x");

        Run gate = offbox("diff", folder.resolve("a"), folder.resolve("b"), "--fail-above", 5);
        assertThat(gate.status()).isEqualTo(3);
        assertThat(gate.err()).doesNotContain("variation", "DS_Store");
        Run run = offbox("diff", folder.resolve("a"), folder.resolve("b"), "--format", "json");
        assertThat(run.lines().get(0))
                .contains("\"price\"", "\"self_before\":200,\"self_after\":600", "\"runs_before\":3,\"runs_after\":3");
        assertThat(offbox("diff", Files.createDirectory(folder.resolve("none")), after)
                        .err())
                .contains("holds no runs");
    }

    @Test
    void markdownListsOnlyTheChangesAndKeepsNamesAsText() throws IOException {
        Files.writeString(after, "main;a 300\nmain;b 300\nmain;c 200\nmain;price 200\nmain;operator|<b>@you`_x_ 100\n");
        assertThat(offbox("diff", before, after, "--format", "markdown").lines())
                .startsWith("### Offbox: 1 new")
                .filteredOn(line -> line.startsWith("|"))
                .hasSize(3)
                .last(STRING)
                .contains("**new**", "`` operator\\|<b>@you`_x_ ``");
    }

    @Test
    void theEndingOfTheOutputChoosesItsFormat() throws IOException {
        for (String name : List.of("change.html", "change.md", "change.csv")) {
            assertThat(offbox("diff", before, after, "-o", folder.resolve(name), "--fail-above", 5)
                            .status())
                    .isEqualTo(3);
        }
        assertThat(folder.resolve("change.html"))
                .content(UTF_8)
                .startsWith("<!DOCTYPE html>")
                .contains("price is slower", "<svg");
        assertThat(folder.resolve("change.md")).content(UTF_8).startsWith("### Offbox");
        assertThat(folder.resolve("change.csv")).content(UTF_8).startsWith("symbol,dso");
        offbox("export", after, "--baseline", before, "-o", folder.resolve("same.html"));
        assertThat(folder.resolve("same.html")).hasSameBinaryContentAs(folder.resolve("change.html"));
        assertThat(offbox("diff", before, after, "-o", before).status()).isEqualTo(1);
    }

    @Test
    void weightsAreNotTakenForSamples() throws IOException {
        Random random = new Random(7);
        for (Path side : List.of(before, after)) {
            long[] samples = new long[60];
            random.doubles(2000).forEach(draw -> samples[(int) (Math.pow(draw, 12) * samples.length)]++);
            Files.write(
                    side,
                    IntStream.range(0, samples.length)
                            .mapToObj(function ->
                                    "main;f" + function + " " + (samples[function] * 750_000 + random.nextInt(9000)))
                            .toList());
        }
        Run run = offbox("diff", before, after);
        assertThat(run.out()).contains("No function changed beyond noise");
        assertThat(run.err()).contains("look like weights");
    }

    @Test
    void aDecimalOnOneSideDoesNotChangeItsScale() throws IOException {
        Files.writeString(after, "main;a 300.5\nmain;b 300\nmain;c 200\nmain;price 200\n");
        assertThat(offbox("diff", before, after, "--normalize", "none", "--format", "csv")
                        .lines())
                .anyMatch(line -> line.startsWith("a,,300,300.5,"))
                .anyMatch(line -> line.startsWith("b,,300,300,"))
                .noneMatch(line -> line.contains("slower"));
    }

    @Test
    void withSeveralRunsAProgramThatIsSlowerAllOverFailsTheJob() throws IOException {
        for (int run = 0; run < 6; run++) {
            int samples = (run < 3 ? 1000 : 2000) + 10 * run;
            Files.writeString(
                    Files.createDirectories(folder.resolve(run < 3 ? "a" : "b")).resolve(run + ".folded"),
                    "main;f " + samples + "\nmain;g " + samples + "\nmain;h " + samples + "\n");
        }
        Run run = offbox("diff", folder.resolve("a"), folder.resolve("b"), "--fail-above", 20);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("The whole program is slower by at least 9");
        assertThat(offbox("diff", folder.resolve("a"), folder.resolve("b"), "--fail-above", 120)
                        .out())
                .contains("All functions are slower alike");
        assertThat(offbox("diff", folder.resolve("a/0.folded"), folder.resolve("b/3.folded"), "--fail-above", 20)
                        .status())
                .isZero();
    }
}
