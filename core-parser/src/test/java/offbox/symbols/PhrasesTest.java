package offbox.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PhrasesTest {
    @Test
    void theTarCommandLeavesOutAPathWhoseBytesWereNotUtf8() {
        String latin1 = "/opt/caf" + (char) 0xFFFD;
        assertThat(Phrases.collect(List.of(latin1, "/opt/a b"))).endsWith("offbox-files.tar.gz '/opt/a b'");
    }
}
