package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import offbox.cli.Run;
import offbox.testing.Checkout;
import offbox.viewer.testing.FxTest;
import offbox.viewer.theme.Palette;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScreenshotTest extends FxTest {
    @TempDir
    private Path folder;

    @Test
    void itShowsTheLoadedRecordingInTheSizeThemeAndSelectionAskedFor() {
        Path png = folder.resolve("window.png");

        Run run = Run.offbox(
                Checkout.example("before.data"),
                "--view",
                "flame",
                "--theme",
                "dark",
                "--size",
                "1100x600",
                "--select",
                "crc32",
                "--screenshot",
                png);

        assertThat(run.lines()).isEmpty();
        Image image = new Image(png.toUri().toString());
        assertThat(new double[] {image.getWidth(), image.getHeight()}).containsExactly(1100, 600);
        assertThat(coloursOf(image)).contains(Palette.DARK.background(), Palette.DARK.highlight());
    }

    @Test
    void aFileThatCannotBeUsedFailsAndLeavesNoPicture() throws IOException {
        Path png = folder.resolve("window.png");

        Run run = Run.offbox(Files.createFile(folder.resolve("empty.data")), "--screenshot", png);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("is empty").hasLineCount(1);
        assertThat(png).doesNotExist();
    }

    private static Set<Color> coloursOf(Image image) {
        Set<Color> colours = new HashSet<>();
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                colours.add(image.getPixelReader().getColor(x, y));
            }
        }
        return colours;
    }
}
