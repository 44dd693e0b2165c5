package offbox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import offbox.testing.Checkout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the command lines in test-support/golden, and expects the transcripts that stand below them. To pin another,
 * add its line there. {@code tools/renew-golden} writes the transcripts anew.
 */
class GoldenOutputTest {
    static List<Path> transcripts() throws IOException {
        return Transcripts.in(Checkout.root());
    }

    @ParameterizedTest
    @MethodSource("transcripts")
    void commandsPrintWhatTheyDid(Path file) throws IOException {
        String actual = Transcripts.replay(Checkout.root(), file);
        if (Boolean.getBoolean("golden.renew")) {
            Files.writeString(file, actual);
        } else {
            assertThat(file).hasContent(actual);
        }
    }
}
