package offbox.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PhrasesTest {
    @Test
    void theTarCommandLeavesOutAPathWhoseBytesWereNotUtf8() {
        String latin1 = "/opt/caf" + (char) 0xFFFD;
        assertThat(Phrases.collect(List.of(latin1, "/opt/a b"))).endsWith("offbox-files.tar.gz '/opt/a b'");
    }

    @Test
    void aTarCommandThatCannotNameEveryFileSaysSoAndKeepsTheFirst() {
        List<String> paths = IntStream.range(0, 320)
                .mapToObj(at -> "/lib/lib" + (999 - at) + ".so")
                .toList();
        assertThat(Phrases.collect(paths))
                .contains("leaves out 20 of the 320 files", "/lib/lib999.so")
                .doesNotContain("lib699.so");
        assertThat(Phrases.collect(paths.subList(0, 300))).doesNotContain("leaves out");
    }
}
