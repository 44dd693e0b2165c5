package offbox.annotate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFilesTest {
    @TempDir
    Path folder;

    @Test
    void theLongestEndOfThePathWinsInAnyFolder() throws IOException {
        write("one/util.c");
        Path right = write("two/net/util.c");

        assertThat(given("one", "two").find("/build/src/net/util.c", null)).isEqualTo(right);
    }

    @Test
    void aFileDeeperInAFolderIsFoundUnlessItHasAnEqualRival() throws IOException {
        Path right = write("work/app/net/util.c");
        write("work/app/disk/util.c");

        assertThat(given("work").find("/build/net/util.c", null)).isEqualTo(right.toRealPath());
        assertThat(given("work").find("/build/util.c", null)).isNull();
    }

    @Test
    void aRecordedPathCannotLeaveTheFolder() throws IOException {
        write("secret.c");
        write("work/a.c");

        assertThat(given("work").find("../secret.c", null)).isNull();
        assertThat(given("work").find("a\\..\\..\\secret.c", null)).isNull();
    }

    @Test
    void besideTheRecordingANameAloneIsNotEnough() throws IOException {
        write("main.c");
        Path right = write("src/cache.c");
        SourceFinder finder = new SourceFinder(List.of(), folder, false);

        assertThat(finder.find("/opt/app/src/cache.c", null)).isEqualTo(right);
        assertThat(finder.find("/opt/app/src/main.c", null)).isNull();
    }

    @Test
    void theRecordedPathServesOnlyIfThisMachineMay() throws IOException {
        Path here = write("a.c");

        assertThat(new SourceFinder(List.of(), null, true).find(here.toString(), null))
                .isEqualTo(here);
        assertThat(new SourceFinder(List.of(), null, false).find(here.toString(), null))
                .isNull();
    }

    @Test
    void oneLocatedFileLeadsToThoseInOtherFolders() throws IOException {
        Path located = write("checkout/src/net/socket.c");
        Path cousin = write("checkout/lib/hash.c");

        Path root = SourceFinder.folderFor("/build/src/net/socket.c", located);

        assertThat(root).isEqualTo(folder.resolve("checkout"));
        assertThat(new SourceFinder(List.of(root), null, false).find("/build/lib/hash.c", null))
                .isEqualTo(cousin);
    }

    @Test
    void anyLineEndAndTabIsReadAndOtherBytesAreReplaced() throws IOException {
        Path file = Files.writeString(folder.resolve("a.c"), "a\r\n\tb\tc\n// Größe", ISO_8859_1);

        assertThat(read(file, 2).lines())
                .extracting(SourceFile.Line::text)
                .containsExactly("a", "    b   c", "// Gr\uFFFD\uFFFDe");
    }

    @Test
    void aFileThatCannotBeTheSourceIsNotShown() throws IOException {
        assertThat(read(write("short.c"), 9).problem().message()).contains("ends before line 9");
        assertThat(read(Files.write(folder.resolve("binary"), new byte[9]), 1)
                        .problem()
                        .message())
                .contains("not text");
        assertThat(read(write("short.c"), 9).lines()).containsExactly(new SourceFile.Line(9, null, true, Charge.NONE));
    }

    private static SourceFile read(Path file, int line) {
        return SourceReader.read("/a.c", file, new TreeMap<>(Map.of(line, Charge.NONE)));
    }

    private SourceFinder given(String... folders) {
        return new SourceFinder(List.of(folders).stream().map(folder::resolve).toList(), null, false);
    }

    private Path write(String path) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.writeString(folder.resolve(path), "int a;\n");
    }
}
