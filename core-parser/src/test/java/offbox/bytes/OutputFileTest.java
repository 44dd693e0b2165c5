package offbox.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.diagnostics.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
        Path target = Files.writeString(folder.resolve("out"), "old");
        assertThatThrownBy(() -> OutputFile.write(target, List.of(), out -> {
                    out.write(new byte[1 << 20]);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("No space left");
        assertThat(folder.toFile().list()).containsExactly("out");
        assertThat(target).hasContent("old");
    }

    @Test
    void anInputIsRefusedUnderAnyName() throws IOException {
        Path input = Files.writeString(folder.resolve("perf.data"), "precious");
        Path link = Files.createSymbolicLink(folder.resolve("link"), input);
        for (Path target : List.of(input, link, folder.resolve("./perf.data"))) {
            assertThatThrownBy(() -> OutputFile.write(target, List.of(input), out -> out.write('x')))
                    .hasMessageContaining("is an input");
        }
        assertThatThrownBy(() -> OutputFile.write(input, List.of(folder), out -> out.write('x')))
                .hasMessageContaining("is an input");
        assertThat(input).hasContent("precious");
    }

    @Test
    void aLinkStaysALinkAndItsTargetIsReplaced() throws IOException {
        Path real = Files.writeString(folder.resolve("real"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);
        OutputFile.write(link, List.of(), out -> out.write('x'));
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("x");
    }

    @Test
    void aMissingFolderIsNamed() {
        assertThatThrownBy(() -> OutputFile.check(folder.resolve("absent/out.svg"), List.of()))
                .hasMessageContaining("absent does not exist");
    }
}
