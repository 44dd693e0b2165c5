package offbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What examples/README.md promises. */
class ExamplesTest {
    @ParameterizedTest
    @ValueSource(strings = {"before.data", "after.data", "syscalls.data", "waits.data", "causes.data"})
    void eachOpensWithCompleteStacksAndNoWarning(String example) {
        Run info = Run.offbox("info", Checkout.example(example));

        assertThat(info.lines()).anyMatch(line -> line.matches("Stacks +100.0 % complete"));
        assertThat(info.err()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"before.data", "after.data", "waits.data"})
    void threadsGoByTheLastOfTheirNames(String example) {
        assertThat(run("report", example, "--sort", "tid").stream()
                        .filter(line -> line.matches(" *[\\d.]+ %.*"))
                        .map(line -> line.substring(line.lastIndexOf(' ') + 1)))
                .containsExactlyInAnyOrder("tiles", "render-1", "render-2", "encoder", "journal");
    }

    @Test
    void theFirstVersionRecursesAndInlines() {
        assertThat(String.join("\n", run("fold", "before.data")))
                .contains("simplify_line;simplify_line", "sort_features;sort_features")
                .contains("blend_span;blend_pixel", "find_collisions;boxes_overlap");
        assertThat(String.join("\n", run("fold", "before.data", "--no-inline")))
                .doesNotContain("blend_pixel", "boxes_overlap");
    }

    @Test
    void theDiffFindsTheThreeChangesAndNoOther() {
        List<String> lines = run("diff", "before.data", Checkout.example("after.data"));

        assertThat(lines.stream()
                        .filter(line -> line.matches("(slower|faster|new|gone) .*"))
                        .map(line -> line.replaceAll(" .* (\\w+) +tiles", " $1")))
                .containsExactlyInAnyOrder("slower find_collisions", "faster crc32", "new sharpen_tile");
    }

    @Test
    void theSlowestCallReadsFromUpstream() {
        List<String> lines = run("syscalls", "syscalls.data", "--duration", "200", "--stacks");

        assertThat(lines.get(1)).contains("420 ms", " read(");
        assertThat(lines.get(2)).contains("fetch_upstream");
        assertThat(lines).filteredOn(line -> line.contains(") = ")).hasSize(1);
    }

    @Test
    void theRenderersWaitForTheLockThatTheJournalHoldsWhileItSleeps() {
        assertThat(run("fold", "waits.data", "--cost", "off-cpu"))
                .anyMatch(line -> line.matches("render-1;.*;cache_lookup;acquire_lock;\\[sleeping] \\d{9}"))
                .anyMatch(line -> line.matches("journal;.*;checkpoint;sync_journal;\\[sleeping] \\d{9}"));
        assertThat(run("waits", "waits.data")).anyMatch(line -> line.matches(".* render-1/.*woken by journal/.*"));
    }

    @Test
    void fiveRequestsAreSlowBecauseOfTheCheckpointAndOfUpstream() {
        assertThat(run("spans", "causes.data", "--duration", 50))
                .filteredOn(line -> line.endsWith("handle_request"))
                .hasSize(5);
        assertThat(run("fold", "causes.data", "--cost", "critical-path", "--span", "handle_request", "--duration", 50))
                .anyMatch(line -> line.matches(
                        ".*;cache_lookup;acquire_lock;\\[waiting for journal];.*;sync_journal;\\[sleeping] \\d{9}"))
                .anyMatch(line -> line.matches(".*;fetch_upstream;\\[sleeping] \\d{9}"));
        assertThat(String.join("\n", run("locks", "causes.data")))
                .containsSubsequence(
                        "cache_lock  mutex",
                        "waited in cache_lookup",
                        "held by checkpoint",
                        "No contention",
                        "render_queue");
    }

    private static List<String> run(String command, String example, Object... more) {
        List<Object> arguments = new ArrayList<>(List.of(command, Checkout.example(example)));
        arguments.addAll(List.of(more));
        return Run.offbox(arguments.toArray()).lines();
    }
}
