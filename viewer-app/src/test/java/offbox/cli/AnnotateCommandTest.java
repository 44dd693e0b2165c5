package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnnotateCommandTest {
    private static final Path EXAMPLE = Checkout.example("before.data");

    @TempDir
    Path folder;

    @Test
    void theExampleShowsItsSourceAndInstructionsWithoutAnyOption() {
        Run run = offbox("annotate", EXAMPLE, "blend_span");

        assertThat(run.err()).isEmpty();
        assertThat(run.lines())
                .anyMatch(line ->
                        line.matches(" +[\\d.]+ % +14 +colour = blend_pixel.*\\[inlined: blend_pixel [\\d.]+ %]"))
                .anyMatch(line ->
                        line.matches(".* % +0x\\p{XDigit}+ +imul +rax, rdi +\\[inlined: blend_pixel render.c:6]"));
    }

    @Test
    void attSyntaxTurnsTheOperandsRound() {
        assertThat(offbox("annotate", EXAMPLE, "blend_span", "--syntax", "att").out())
                .contains("imul   %rdi, %rax");
    }

    @Test
    void jsonHasLinesAndInstructions() {
        assertThat(offbox("annotate", EXAMPLE, "blend_pixel", "--format", "json")
                        .lines())
                .anyMatch(
                        line -> line.startsWith(
                                "{\"kind\":\"line\",\"symbol\":\"blend_pixel\",\"dso\":\"/opt/tiles/tiles\","
                                        + "\"file\":\"/opt/tiles/src/render.c\",\"line\":6,\"address\":null,\"text\":\"    return mixed / 255;\",\"self\":"))
                .anyMatch(
                        line -> line.contains("\"kind\":\"instruction\"") && line.contains("\"host\":\"blend_span\""));
    }

    @Test
    void filtersApplyAsInTheReport() {
        Object[] filter = {"--cost=samples", "--comm=render-1", "--time=2,6", "--format=csv"};
        String reported = run("report", List.of(), filter).stream()
                .filter(line -> line.startsWith("blend_pixel,"))
                .findFirst()
                .orElseThrow();
        List<String> rows = run("annotate", List.of("blend_pixel"), filter);

        for (String kind : List.of("line,", "instruction,")) {
            long self = rows.stream()
                    .filter(row -> row.startsWith(kind))
                    .map(row -> row.split(",", -1))
                    .mapToLong(cells -> Long.parseLong(cells[cells.length - 6]))
                    .sum();
            assertThat(reported).startsWith("blend_pixel,/opt/tiles/tiles," + self + ",");
        }
    }

    @Test
    void aSavedProfileHasTheNumbersAndTakesCodeAndSourcesFromOptions() {
        Path saved = folder.resolve("saved.offbox");
        offbox("export", EXAMPLE, "-o", saved).lines();

        Run bare = offbox("annotate", saved, "blend_span", "--no-host");
        Run helped = offbox(
                "annotate",
                saved,
                "blend_span",
                "--format=json",
                "--archive",
                EXAMPLE + ".tar.bz2",
                "--source",
                Checkout.example("src"));

        assertThat(bare.err())
                .contains("render.c was not found", "--source DIR", "code of tiles was not found", "--symbols");
        assertThat(bare.lines()).anyMatch(line -> line.matches(".* % +15"));
        assertThat(helped.lines())
                .isEqualTo(offbox("annotate", EXAMPLE, "blend_span", "--format=json")
                        .lines());
    }

    @Test
    void withoutItsBinaryAFunctionShowsItsSampledAddresses() throws IOException {
        Path alone = Files.copy(EXAMPLE, folder.resolve("perf.data"));
        String name = offbox("report", alone, "--no-host", "--format=csv")
                .lines()
                .get(1)
                .split(",", -1)[0];

        Run run = offbox("annotate", alone, name, "--no-host");

        assertThat(run.err()).contains("The code of tiles was not found");
        assertThat(run.lines()).anyMatch(line -> line.matches(".*100.0 % +" + name.substring("tiles+".length())));
    }

    @Test
    void sourceTextCannotSteerTheTerminal() throws IOException {
        Files.writeString(folder.resolve("render.c"), "\u001b[2J\n".repeat(200));

        assertThat(offbox("annotate", EXAMPLE, "blend_span", "--source", folder).out())
                .contains("[2J")
                .doesNotContain("\u001b");
    }

    @Test
    void whatCannotBeAnnotatedIsExplained() throws IOException {
        Path folded = Files.writeString(folder.resolve("stacks.txt"), "main;work 3\n");

        assertRefused(offbox("annotate", EXAMPLE, "Blend"), "Did you mean blend_span or blend_pixel?");
        assertRefused(offbox("annotate", EXAMPLE, "blend_span", "--comm", "encoder"), "has no cost with these options");
        assertRefused(offbox("annotate", EXAMPLE, "crc32", "--source", folder.resolve("gone")), "gone");
        assertRefused(offbox("annotate", folded, "work"), "only the name of work");
    }

    private static void assertRefused(Run run, String message) {
        assertThat(run.status()).isEqualTo(Command.UNUSABLE_INPUT);
        assertThat(run.err()).contains(message);
    }

    private static List<String> run(String command, List<String> words, Object[] options) {
        List<Object> arguments = new ArrayList<>(List.of(command, EXAMPLE));
        arguments.addAll(words);
        arguments.addAll(List.of(options));
        return offbox(arguments.toArray()).lines();
    }
}
