package offbox.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.stream.IntStream;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.flame.FlameLayout;
import offbox.analysis.flame.FlameLayout.Box;
import offbox.analysis.query.Query;
import offbox.analysis.tree.CallTree;
import offbox.testing.Profiles;
import offbox.text.Units;
import org.junit.jupiter.api.Test;

class PresentationTest {
    private static CallTree tree(String... stacks) {
        return new Analyzer(Profiles.folded(stacks)).analyze(Query.DEFAULT).topDown();
    }

    @Test
    void aBoxTooNarrowToSeeIsLeftOutButKeepsItsRoom() {
        CallTree tree = tree("main;a 1", "main;b;c 59", "main 40");
        FlameLayout layout = FlameLayout.of(tree, CallTree.ROOT, 100, 2);
        assertThat(layout.rows().get(2))
                .extracting(box -> tree.name(box.node()), Box::x, Box::width)
                .containsExactly(tuple("b", 1.0, 59.0));
        assertThat(tree.name(layout.boxAt(59.9, 3).node())).isEqualTo("c");
        assertThat(layout.boxAt(60, 3)).isNull();
    }

    @Test
    void aZoomedNodeAndItsAncestorsFillTheWidth() {
        CallTree tree = tree("main;a 6", "main;b;c 1", "main;b 3");
        int b = tree.children(tree.heaviestChild(CallTree.ROOT))[1];
        assertThat(FlameLayout.of(tree, b, 100, 1).rows())
                .flatMap(row -> row.stream()
                        .map(box -> tree.name(box.node()) + " " + box.width())
                        .toList())
                .containsExactly("all 100.0", "main 100.0", "b 100.0", "c 25.0");
    }

    @Test
    void aFunctionKeepsItsColourInAnotherProfile() {
        FlameColors colors = new FlameColors(FlameColors.Scheme.FUNCTION, false);
        assertThat(colors.fill(tree("parse 1"), 1))
                .isEqualTo(colors.fill(tree("a 1", "parse 1"), 2))
                .isNotEqualTo(colors.fill(tree("parse@kernel 1"), 1));
    }

    @Test
    void textHasTheContrastThatWcagAsksOnEveryFill() {
        CallTree tree = tree(IntStream.range(0, 300)
                .mapToObj(n -> "f" + n + "@lib" + n + ";g" + n + "*;k" + n + "@kernel 1")
                .toArray(String[]::new));
        for (FlameColors.Scheme scheme : FlameColors.Scheme.values()) {
            for (boolean dark : new boolean[] {false, true}) {
                FlameColors colors = new FlameColors(scheme, dark);
                double least = IntStream.rangeClosed(0, 900)
                        .mapToDouble(node -> contrast(colors.fill(tree, node), colors.text()))
                        .min()
                        .orElseThrow();
                assertThat(least).as("%s", colors).isGreaterThanOrEqualTo(4.5);
            }
        }
    }

    @Test
    void costsReadInHumanUnits() {
        assertThat(Units.duration(812)).isEqualTo("812 ns");
        assertThat(Units.duration(999_600)).isEqualTo("1.00 ms");
        assertThat(Units.duration(-12_040_000_000L)).isEqualTo("-12.0 s");
        assertThat(Units.duration(7_200_000_000_000L)).isEqualTo("7,200 s");
        assertThat(Units.count(-123_456)).isEqualTo("-123,456");
        assertThat(Units.compact(3_100_000_000L)).isEqualTo("3.10 G");
        assertThat(Units.percent(1, 100_000)).isEqualTo("<0.1 %");
        assertThat(Units.percent(99_999, 100_000)).isEqualTo(">99.9 %");
        assertThat(Units.percent(0, 0)).isEqualTo("0.0 %");
    }

    private static double contrast(int one, int other) {
        double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return Math.max(ratio, 1 / ratio);
    }

    private static double luminance(int rgb) {
        return 0.2126 * linear(rgb >> 16) + 0.7152 * linear(rgb >> 8) + 0.0722 * linear(rgb);
    }

    private static double linear(int channel) {
        double level = (channel & 0xff) / 255.0;
        return level <= 0.04045 ? level / 12.92 : Math.pow((level + 0.055) / 1.055, 2.4);
    }
}
