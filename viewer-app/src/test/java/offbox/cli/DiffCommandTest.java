package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
}
