package offbox.viewer.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import offbox.export.Escape;
import org.junit.jupiter.api.Test;

class WordsTest {
    @Test
    void quotesAndBackslashesGroupAndNothingIsExpanded() {
        assertThat(Words.split("  ./a 'b  c'd \"it's \\\"e\\\" \\n\" f\\ g '' $HOME *.c '\\'"))
                .containsExactly("./a", "b  cd", "it's \"e\" \\n", "f g", "", "$HOME", "*.c", "\\");
    }

    @Test
    void aLineThatOffboxQuotedComesBack() {
        List<String> words = List.of("two words", "it's", "\"$HOME\"", "`id`;*", "back\\slash", "", "a|b");
        assertThat(Words.split(Escape.shell(words))).isEqualTo(words);
    }

    @Test
    void whatOnlyAShellCouldDoIsRefused() {
        assertThatThrownBy(() -> Words.split("make | tee log")).hasMessageContaining("sh -c");
        assertThatThrownBy(() -> Words.split("echo 'a")).hasMessage("The quote ' is not closed.");
    }
}
