package offbox.cli;

import static offbox.cli.Run.offbox;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import offbox.testing.Checkout;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnnotateBaselineTest {
    private static final String SOURCE = Checkout.example("src").toString();

    @Test
    void eachLineHasTheCostsOfBothSidesAndAddsUpToTheFunction() {
        List<String> rows = offbox(
                        "annotate",
                        "--baseline",
                        Checkout.example("before.data"),
                        Checkout.example("after.data"),
                        "find_collisions",
                        "--source",
                        SOURCE,
                        "--format",
                        "json")
                .lines();
        List<String> lines =
                rows.stream().filter(row -> row.contains("\"kind\":\"line\"")).toList();
        List<String> instructions = rows.stream()
                .filter(row -> row.contains("\"kind\":\"instruction\""))
                .toList();

        for (List<String> kind : List.of(lines, instructions)) {
            assertThat(sum(kind, "total_before")).isEqualTo(848_605_419);
            assertThat(sum(kind, "total")).isEqualTo(3_306_772_290L);
        }
    }

    @Test
    void theCostsOfAFolderAreTheMeansOfItsRuns(@TempDir Path folder) {
        offbox("export", Checkout.example("before.data"), "-o", folder.resolve("1.offbox"))
                .out();
        offbox("export", Checkout.example("before.data"), "-o", folder.resolve("2.offbox"), "--no-repair")
                .out();
        List<String> rows = offbox(
                        "annotate",
                        "--baseline",
                        folder,
                        Checkout.example("after.data"),
                        "find_collisions",
                        "--format",
                        "json")
                .lines();
        assertThat(sum(
                        rows.stream()
                                .filter(row -> row.contains("\"kind\":\"line\""))
                                .toList(),
                        "total_before"))
                .isEqualTo(848_605_419);
    }

    @Test
    void aFunctionOfOneSideHasNullForTheOther() {
        List<String> rows = offbox(
                        "annotate",
                        "--baseline",
                        Checkout.example("before.data"),
                        Checkout.example("after.data"),
                        "sharpen_tile",
                        "--format",
                        "json")
                .lines();
        assertThat(rows)
                .isNotEmpty()
                .allMatch(row -> row.contains("\"line_before\":null") && row.endsWith("\"total_before\":null}"));
    }

    @Test
    void whatCannotBeShownIsRefusedWithItsReason() {
        assertThat(offbox(
                                "annotate",
                                "--baseline",
                                Checkout.example("before.data"),
                                Checkout.example("after.data"),
                                "nothing")
                        .err())
                .contains("Neither side has a function called nothing");
        assertThat(offbox("annotate", Checkout.example("after.data"), "crc32", "--before-source", SOURCE)
                        .err())
                .contains("--before-source needs --baseline");
    }

    @Test
    @Tag("slow")
    void theLineThatChangedIsFoundThoughItHasMoved(@TempDir Path folder) throws IOException, InterruptedException {
        Spinner.requirePerf(folder, "cpu-clock:u");
        String program = """
%svolatile long sink;
void work(void) {
for (long n = 0; n < 20000000; n++) sink++;
for (long n = 0; n < %d0000000; n++) sink--;
}
int main() { work(); }
""";
        Files.writeString(Files.createDirectory(folder.resolve("old")).resolve("a.c"), program.formatted("", 2));
        Files.writeString(
                Files.createDirectory(folder.resolve("new")).resolve("a.c"),
                program.formatted("// two\n// more\n", 16));
        Programs.run(
                folder,
                "sh",
                "-ec",
                "for side in old new; do gcc -g $side/a.c -o $side/prog; perf record -q -N -e cpu-clock:u -o $side.data $side/prog; done");

        assertThat(offbox(
                                "annotate",
                                "--baseline",
                                folder.resolve("old.data"),
                                folder.resolve("new.data"),
                                "work",
                                "--normalize",
                                "none")
                        .out())
                .containsPattern(" 4 +- for \\(long n = 0; n < 20000000; n..\\) sink--")
                .containsPattern("s +\\+[\\d.]+ m?s +6 +\\+ for \\(long n = 0; n < 160000000;")
                .containsPattern(" 3 +5 +for .* sink\\+\\+");
    }

    private static long sum(List<String> rows, String key) {
        return Pattern.compile("\"" + key + "\":(\\d+)")
                .matcher(String.join("", rows))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }
}
