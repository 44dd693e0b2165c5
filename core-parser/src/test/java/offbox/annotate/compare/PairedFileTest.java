package offbox.annotate.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.annotate.Charge;
import offbox.annotate.SourceFile;
import org.junit.jupiter.api.Test;

class PairedFileTest {
    /** Lines that start with a star have code. */
    private static SourceFile file(String found, String... texts) {
        List<SourceFile.Line> lines = new ArrayList<>();
        for (String text : texts) {
            lines.add(new SourceFile.Line(
                    lines.size() + 1, text.replaceFirst("^\\*", ""), text.startsWith("*"), Charge.NONE));
        }
        return new SourceFile("/src/a.c", Path.of(found), lines, null);
    }

    private static List<String> pairs(PairedFile paired) {
        return paired.lines().stream()
                .filter(PairedFile::hasCode)
                .map(row -> row.map(SourceFile.Line::number))
                .map(row -> Objects.toString(row.before(), "") + ">" + Objects.toString(row.after(), ""))
                .toList();
    }

    private static List<String> pairs(SourceFile before, SourceFile after) {
        return pairs(PairedFile.of(new Aligned<>(before, after), true));
    }

    @Test
    void anEditedLineFindsItsOldSelfAmongNewOnes() {
        assertThat(pairs(
                        file("old", "*int sum() {", "*  for (auto& d : docs)", "*    h += d.size;", "*}"),
                        file(
                                "new",
                                "// new",
                                "*int sum() {",
                                "*  log(1);",
                                "*  for (auto d : docs)",
                                "*\th +=  d.size;",
                                "*}")))
                .containsExactly("1>2", ">3", "2>4", "3>5", "4>6");
    }

    @Test
    void aLineThatMovedOutOfALoopLinesUp() {
        assertThat(pairs(
                        file("old", "*while (more()) {", "*step(one);", "*step(two);", "*n = strlen(text);", "*}"),
                        file("new", "*n = strlen(text);", "*while (more()) {", "*step(one);", "*step(two);", "*}")))
                .containsExactly("4>1", "1>2", "2>3", "3>4", "5>5");
    }

    @Test
    void aFunctionThatChangedPlacesWithALongerOneLinesUp() {
        assertThat(pairs(
                        file("old", "*f() {", "*x++;", "*}", "g() {", "a;", "b;", "c;", "d;", "}"),
                        file("new", "g() {", "a;", "b;", "c;", "d;", "}", "*f() {", "*x++;", "*}")))
                .containsExactly("1>7", "2>8", "3>9");
    }

    @Test
    void aRemovedLineStaysWhereItStood() {
        assertThat(pairs(file("old", "*a();", "*b();", "*c();"), file("new", "*a();", "*c();")))
                .containsExactly("1>1", "2>", "3>2");
    }

    @Test
    void oneFileForTwoBuildsIsNotTakenForTheTextOfBoth() {
        PairedFile paired = PairedFile.of(
                new Aligned<>(file("same", "*// new", "*f() {", "}"), file("same", "// new", "*f() {", "*}")), true);
        assertThat(pairs(paired)).containsExactly("1>2", "2>3");
        assertThat(paired.lines())
                .allMatch(row -> Objects.requireNonNull(row.before()).text() == null);
        assertThat(paired.problem()).asString().contains("only one a.c was found");
    }

    @Test
    void everyLineOfBothSidesStandsOnExactlyOneRow() {
        Random random = new Random(5);
        for (int trial = 0; trial < 300; trial++) {
            List<List<String>> texts = Stream.generate(() -> random.ints(random.nextInt(12), 0, 8)
                            .mapToObj(word -> word < 3 ? "}" : "call(" + word + ", x);")
                            .toList())
                    .limit(2)
                    .toList();
            List<Integer> older =
                    IntStream.range(0, texts.get(0).size()).boxed().toList();
            List<Integer> newer =
                    IntStream.range(0, texts.get(1).size()).boxed().toList();
            List<Aligned<Integer>> rows = new LinePartners(texts.get(0), texts.get(1))
                    .withMovesAndEdits()
                    .rows(older, newer);
            assertThat(rows.stream().map(Aligned::before).filter(Objects::nonNull))
                    .containsExactlyInAnyOrderElementsOf(older);
            assertThat(rows.stream().map(Aligned::after).filter(Objects::nonNull))
                    .containsExactlyElementsOf(newer);
        }
    }
}
