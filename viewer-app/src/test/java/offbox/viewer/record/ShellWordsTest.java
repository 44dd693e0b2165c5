package offbox.viewer.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import offbox.export.Escape;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
    @Test
    void quotesAndBackslashesGroupAndNothingIsExpanded() {
        assertThat(ShellWords.split("  ./a 'b  c'd \"it's \\\"e\\\" \\n\" f\\ g '' $HOME *.c '\\'"))
                .containsExactly("./a", "b  cd", "it's \"e\" \\n", "f g", "", "$HOME", "*.c", "\\");
    }

    @Test
    void aLineThatOffboxQuotedComesBack() {
        List<String> words = List.of("two words", "it's", "\"$HOME\"", "`id`;*", "back\\slash", "", "a|b");
        assertThat(ShellWords.split(Escape.shell(words))).isEqualTo(words);
    }

    @Test
    void whatOnlyAShellCouldDoIsRefused() {
        assertThatThrownBy(() -> ShellWords.split("make | tee log")).hasMessageContaining("sh -c");
        assertThatThrownBy(() -> ShellWords.split("echo 'a")).hasMessage("The quote ' is not closed.");
    }
}
