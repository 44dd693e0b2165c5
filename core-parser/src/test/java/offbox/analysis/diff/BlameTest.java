package offbox.analysis.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Side;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class BlameTest {
    private static Comparison compare(Query query, List<String> before, List<String> after) {
        return new Comparer(steady(before), steady(after)).compare(query, query, Normalization.AUTO);
    }

    private static Analyzer steady(List<String> lines) {
        return new Analyzer(Profiles.folded(
                Stream.concat(lines.stream(), IntStream.range(0, 8).mapToObj(step -> "main;step" + step + " 1000"))
                        .toArray(String[]::new)));
    }

    /** The causes with their callees, as the table begins. */
    private static List<String> lead(Comparison comparison) {
        return comparison.functions().stream()
                .takeWhile(row -> row.accountsForChange() || row.followsCause())
                .map(row -> (row.followsCause() ? "  " : "") + row.name() + " " + row.kind() + " "
                        + row.verdict().label())
                .toList();
    }

    private static List<String> lead(List<String> before, List<String> after) {
        return lead(compare(Query.DEFAULT, before, after));
    }

    @Test
    void whatALibraryCostsMoreIsLaidAtItsCallersDoor() {
        assertThat(lead(
                        List.of("main;score 100", "main;load;malloc@libc.so.6 100"),
                        List.of(
                                "main;score 100",
                                "main;load;malloc@libc.so.6 100",
                                "main;score;malloc@libc.so.6 200",
                                "main;score;memmove@libc.so.6 300")))
                .containsExactly("score total slower", "  memmove own new", "  malloc own slower");
    }

    @Test
    void aHelperThatAlsoServesUnchangedCallersIsNotTheCause() {
        assertThat(lead(
                        List.of("main;save;copy 200", "main;load;copy 800"),
                        List.of("main;save;copy 900", "main;load;copy 800")))
                .containsExactly("save total slower", "  copy own slower");
    }

    @Test
    void aCallerThatDoesEverythingTwiceLeadsItsCallees() {
        assertThat(lead(
                        List.of("main;frame;clear 300", "main;frame;draw 400", "main;frame;flip 350"),
                        List.of("main;frame;clear 600", "main;frame;draw 800", "main;frame;flip 700")))
                .containsExactly("frame total slower", "  draw own slower", "  flip own slower", "  clear own slower");
    }

    @Test
    void twoUnlikeChangesUnderOneCallerAreTwoCauses() {
        assertThat(lead(
                        List.of("main;frame;clear 300", "main;frame;draw 300"),
                        List.of("main;frame;clear 480", "main;frame;draw 2400")))
                .containsExactly("draw own slower", "clear own slower");
    }

    @Test
    void withJustMyCodeTheLibrarysCostIsItsCallersOwn() {
        Query mine = Query.DEFAULT.withShape(Shape.DEFAULT.withMyCode(MyCode.UNCORRECTED));
        Comparison comparison =
                compare(mine, List.of("main;score 100"), List.of("main;score 100", "main;score;malloc@libc.so.6 300"));
        assertThat(lead(comparison)).containsExactly("score own slower");
        assertThat(comparison.functions()).extracting(FunctionChange::name).doesNotContain("malloc");
    }

    @Test
    void aPathWithAllOfAFunctionsCostHasTheTablesVerdict() {
        for (int after = 1100; after < 1220; after += 5) {
            List<String> paths = IntStream.range(0, 200)
                    .mapToObj(caller -> "main;caller" + caller % 20 + ";leaf" + caller / 20 + " 20")
                    .toList();
            Comparison comparison = compare(
                    Query.DEFAULT,
                    Stream.concat(paths.stream(), Stream.of("main;norm 1000")).toList(),
                    Stream.concat(paths.stream(), Stream.of("main;norm " + after))
                            .toList());
            FunctionChange norm = comparison.functions().stream()
                    .filter(row -> row.name().equals("norm"))
                    .findFirst()
                    .orElseThrow();
            assertThat(comparison
                            .paths()
                            .of(comparison.paths().mostChanged(norm.id()))
                            .verdict())
                    .isEqualTo(norm.verdict());
        }
    }

    @Test
    void ownCostTellsHowMuchOfItWasInlined() {
        List<String> lines = List.of("main;score 26", "main;score;size* 21", "main;score;log 9");
        Comparison comparison = compare(Query.DEFAULT, lines, lines);
        assertThat(comparison.inlinedInto(Side.AFTER, comparison.functionTable().find(FunctionRef.parse("score"))))
                .isEqualTo(21);
    }
}
