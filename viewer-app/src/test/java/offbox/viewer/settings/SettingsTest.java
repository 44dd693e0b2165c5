package offbox.viewer.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import offbox.sources.SymbolOptions;
import offbox.testing.Checkout;
import offbox.viewer.theme.Theme;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void version1StaysReadable() {
        Settings settings = new Settings(Checkout.fixture("settings-v1"));
        assertThat(settings.problem()).isEmpty();
        assertThat(settings.choice("theme", Theme.LIGHT)).isEqualTo(Theme.DARK);
        assertThat(settings.number("window.width", 0)).isEqualTo(1400);
        assertThat(settings.flag("layout.details", true)).isFalse();
        assertThat(settings.recentFiles()).first().isEqualTo(Path.of("/data/newer.data"));
        SymbolOptions sources = settings.symbolSources(Path.of("/data/newer.data"), List.of());
        assertThat(sources.sysroot()).isEqualTo(Path.of("/"));
        assertThat(sources.noHost()).isTrue();
        assertThat(sources.archives()).as("a source that is gone").isEmpty();
    }

    @Test
    void symbolSourcesAreKeptForEachRecordingButServersAreNot() throws IOException {
        Settings settings = new Settings(folder);
        settings.setSymbolSources(
                Path.of("a = b.data"),
                new SymbolOptions(List.of(folder), null, List.of(), null, null, false, List.of("http://localhost:1")));
        settings.save();

        Settings later = new Settings(folder);
        assertThat(later.symbolSources(Path.of("a = b.data"), List.of()))
                .isEqualTo(new SymbolOptions(List.of(folder), null, List.of(), null, null, false, List.of()));
        assertThat(later.symbolSources(Path.of("other.data"), List.of())).isEqualTo(SymbolOptions.DEFAULT);
    }

    @Test
    void theTenNewestFilesAreRecentAndEachOnlyOnce() {
        Settings settings = new Settings(folder);
        for (int file : new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 5}) {
            settings.addRecentFile(folder.resolve("" + file));
        }
        assertThat(settings.recentFiles())
                .extracting(file -> file.getFileName().toString())
                .containsExactly("5", "11", "10", "9", "8", "7", "6", "4", "3", "2");
    }

    @Test
    void twoWindowsKeepEachOthersChangesAndUnknownKeys() throws IOException {
        Files.writeString(file(), "version=1\nof.a.plugin=kept\n");
        Settings first = new Settings(folder);
        Settings second = new Settings(folder);
        first.set("theme", Theme.DARK);
        second.set("window.width", 1000);
        first.save();
        second.save();
        assertThat(Files.readAllLines(file())).contains("theme=dark", "window.width=1000", "of.a.plugin=kept");
    }

    @Test
    void aDamagedFileIsSetAside() throws IOException {
        Files.writeString(file(), "version=1\ntheme=\\u12");
        Settings settings = new Settings(folder);
        assertThat(settings.problem().orElseThrow()).contains("is damaged");
        settings.set("theme", Theme.DARK);
        settings.save();
        assertThat(folder.resolve("settings.properties.damaged")).hasContent("version=1\ntheme=\\u12");
        assertThat(new Settings(folder).choice("theme", Theme.LIGHT)).isEqualTo(Theme.DARK);
    }

    @Test
    void aNewerFileIsLeftAlone() throws IOException {
        Files.writeString(file(), "version=2\ntheme=sepia");
        Settings settings = new Settings(folder);
        assertThat(settings.problem().orElseThrow()).contains("newer Offbox");
        settings.set("theme", Theme.DARK);
        settings.save();
        assertThat(file()).hasContent("version=2\ntheme=sepia");
    }

    @Test
    void aValueThatMakesNoSenseIsUnset() throws IOException {
        Files.writeString(file(), "version=1\ntheme=sepia\nwindow.width=wide\nwindow.height=NaN");
        Settings settings = new Settings(folder);
        assertThat(settings.choice("theme", Theme.LIGHT)).isEqualTo(Theme.LIGHT);
        assertThat(settings.number("window.width", 7)).isEqualTo(7);
        assertThat(settings.number("window.height", 7)).isEqualTo(7);
    }

    @Test
    void theFolderIsThePlatformsUnlessOneIsNamed() {
        Path home = Path.of("home");
        assertThat(Settings.folder(Map.of("OFFBOX_CONFIG", "own"), "Linux", home))
                .isEqualTo(Path.of("own"));
        assertThat(Settings.folder(Map.of(), "Linux", home)).isEqualTo(Path.of("home/.config/offbox"));
        assertThat(Settings.folder(Map.of("XDG_CONFIG_HOME", "xdg"), "Linux", home))
                .isEqualTo(Path.of("xdg/offbox"));
        assertThat(Settings.folder(Map.of("APPDATA", "roaming"), "Windows 11", home))
                .isEqualTo(Path.of("roaming/Offbox"));
        assertThat(Settings.folder(Map.of(), "Mac OS X", home))
                .isEqualTo(Path.of("home/Library/Application Support/Offbox"));
    }

    private Path file() {
        return folder.resolve("settings.properties");
    }
}
