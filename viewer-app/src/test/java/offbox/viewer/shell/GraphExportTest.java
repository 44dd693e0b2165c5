package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javax.imageio.ImageIO;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.testing.Browser;
import offbox.testing.Checkout;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.WindowTest;
import offbox.viewer.theme.Theme;
import org.junit.jupiter.api.Test;

/** Each graph is exported both ways. In a browser, its SVG must look as its PNG does. */
class GraphExportTest extends WindowTest {
    private static final TimeRange MIDDLE = new TimeRange(1_000_000_000, 2_500_000_000L);
    /** In pixels. Squares this large look alike though the browser has another font. */
    private static final int SQUARE = 16;

    private static final int VISIBLE_DIFFERENCE = 24;

    @Test
    void theTimelineWithItsCallsAndItsFilter() throws IOException {
        RecordingState state = open(Checkout.example("syscalls.data"));
        onFx(() -> state.update(query -> query.withTime(MIDDLE)));

        Path svg = export(() -> clickOn(named("Timeline options")));

        assertThat(svg).content().contains(">encoder<", ">1.20 s<");
        assertLooksLikePng(svg);
    }

    @Test
    void theHeatMapWithItsLegendInTheDarkTheme() throws IOException {
        RecordingState state = open(Checkout.example("before.data"));
        onFx(() -> {
            Theme.DARK.applyTo(stage.getScene());
            state.select(state.functions(), state.functions().find(FunctionRef.parse("crc32")));
            state.show(PaneId.HEATMAP);
        });

        Path svg = export(() -> clickOn(named("Export the heat map")));

        assertThat(svg).content().contains(">crc32<", ">+0<").doesNotContain(">Rows<");
        assertLooksLikePng(svg);
    }

    @Test
    void theChartsOfSystemCallsWithTheirLegendAndTheirFilter() throws IOException {
        RecordingState state = open(Checkout.example("syscalls.data"));
        onFx(() -> {
            state.update(query -> query.withDuration(IntervalKind.SYSCALL, DurationRange.atLeast(100_000)));
            state.show(PaneId.SYSCALLS);
        });

        Path svg = export(() -> clickOn(named("Export the charts")));

        assertThat(svg).content().contains(">futex<", ">1 ms<", ">calls<");
        assertLooksLikePng(svg);
    }

    @Test
    void theLargestChangesOfAComparison() throws IOException {
        compare(Checkout.example("before.data"), Checkout.example("after.data"));
        Node bars = named("Largest changes");

        Path svg = export(() -> openMenu(bars, fx(() -> bars.localToScreen(bars.getLayoutBounds()))));

        assertThat(svg).content().contains(">find_collisions<", ">+2.42 s<");
        assertLooksLikePng(svg);
    }

    @Test
    void theLatenciesOfAComparison() throws IOException {
        compare(
                Checkout.example("syscalls.data"),
                Files.copy(Checkout.example("syscalls.data"), folder.resolve("again.data")));
        clickOn("Latencies");
        Node chart = named("Distribution of durations");

        Path svg = export(() -> openMenu(chart, fx(() -> chart.localToScreen(chart.getLayoutBounds()))));

        assertThat(svg).content().contains(">1 ms<");
        assertLooksLikePng(svg);
    }

    @Test
    void flameGraphsSideBySideWithAHatchedGapAndANameThatIsMarkup() throws IOException {
        compare(
                Files.writeString(folder.resolve("a.folded"), "main;[gap];operator<< 100\nmain;idle 900\n"),
                Files.writeString(folder.resolve("b.folded"), "main;[gap];operator<< 900\nmain;idle 900\n"));

        Path svg = export(() -> clickOn(named("Export")), "Export view as ");

        assertThat(svg).content().contains(">operator&lt;&lt;<", "<pattern");
        assertLooksLikePng(svg);
    }

    private void compare(Path before, Path after) {
        answers.addAll(List.of(before, after));
        onFx(window::askToCompare);
    }

    private Path export(Runnable openMenu) {
        return export(openMenu, "Export ");
    }

    private Path export(Runnable openMenu, String itemStart) {
        for (String kind : List.of("PNG", "SVG")) {
            answers.add(folder.resolve("graph." + kind.toLowerCase(Locale.ROOT)));
            openMenu.run();
            clickOn(itemStart + kind + "…");
            settle();
        }
        return folder.resolve("graph.svg");
    }

    private void assertLooksLikePng(Path svg) throws IOException {
        Path shot = folder.resolve("browser.png");
        Browser.open(svg, "--window-size=1400,900", "--force-device-scale-factor=2", "--screenshot=" + shot);
        BufferedImage wanted = ImageIO.read(folder.resolve("graph.png").toFile());
        BufferedImage shown = ImageIO.read(shot.toFile());
        int[] background = mean(wanted, 0, wanted.getHeight() - SQUARE);
        int inked = 0;
        int unlike = 0;
        for (int y = 0; y + SQUARE <= wanted.getHeight(); y += SQUARE) {
            for (int x = 0; x + SQUARE <= wanted.getWidth(); x += SQUARE) {
                inked += differ(mean(wanted, x, y), background) ? 1 : 0;
                unlike += differ(mean(wanted, x, y), mean(shown, x, y)) ? 1 : 0;
            }
        }
        assertThat(inked).isGreaterThan(100);
        assertThat(unlike).isLessThan(inked / 10);
    }

    private static int[] mean(BufferedImage image, int x, int y) {
        int[] sums = new int[3];
        for (int rgb : image.getRGB(x, y, SQUARE, SQUARE, null, 0, SQUARE)) {
            for (int channel = 0; channel < sums.length; channel++) {
                sums[channel] += (rgb >> (Byte.SIZE * channel)) & 0xff;
            }
        }
        return IntStream.of(sums).map(sum -> sum / (SQUARE * SQUARE)).toArray();
    }

    private static boolean differ(int[] one, int[] other) {
        return IntStream.range(0, one.length).anyMatch(at -> Math.abs(one[at] - other[at]) > VISIBLE_DIFFERENCE);
    }
}
