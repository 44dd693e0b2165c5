package offbox.viewer.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.diagnostics.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditorTest {
    private static final String FILE = "/src/a b;{line}$(c).c";

    @TempDir
    Path folder;

    @Test
    void theUsersOwnCommandComesFirstAndTheFileStaysOneWord() throws IOException {
        assertThat(command(Map.of("OFFBOX_EDITOR", "'my edit' -l {line} {file}", "VISUAL", "code"), "my edit", "code"))
                .containsExactly(folder + "/my edit", "-l", "7", FILE);
    }

    @Test
    void aKnownEditorGetsTheLineInItsOwnWay() throws IOException {
        assertThat(command(Map.of("VISUAL", "code --wait"), "code", "kate"))
                .containsExactly(folder + "/code", "--wait", "--goto", FILE + ":7");
    }

    @Test
    void anEditorForTerminalsGetsOne() throws IOException {
        assertThat(command(Map.of("EDITOR", "vim"), "vim", "xterm"))
                .containsExactly(folder + "/xterm", "-e", folder + "/vim", "+7", FILE);
    }

    @Test
    void withoutAChoiceThatWorksAnInstalledEditorIsTaken() throws IOException {
        assertThat(command(Map.of("EDITOR", "vim"), "vim", "kate"))
                .containsExactly(folder + "/kate", "--line", "7", FILE);
    }

    @Test
    void theDefaultProgramOfAFileIsNeverRun() {
        assertThatThrownBy(() -> command(Map.of(), "xdg-open"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("OFFBOX_EDITOR");
    }

    private List<String> command(Map<String, String> variables, String... installed) throws IOException {
        for (String name : installed) {
            assertThat(Files.createFile(folder.resolve(name)).toFile().setExecutable(true))
                    .isTrue();
        }
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("PATH", folder.toString());
        return new Editor(environment, "Linux").command(Path.of(FILE), 7);
    }
}
