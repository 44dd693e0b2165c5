package offbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import offbox.testing.Checkout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the command lines in test-support/golden, and expects the transcripts that stand below them. To pin another,
 * add its line there. {@code tools/renew-golden} writes the transcripts anew.
 */
class GoldenOutputTest {
    private static final String PROMPT = "$ offbox ";

    /** Longer output is pinned by its start and its checksum. */
    private static final int SHOWN_CHARACTERS = 2400;

    static Stream<Path> transcripts() throws IOException {
        try (Stream<Path> files = Files.list(Checkout.root().resolve("test-support/golden"))) {
            return files.sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("transcripts")
    void commandsPrintWhatTheyDid(Path file) throws IOException {
        String expected = Files.readString(file);
        String actual = expected.lines()
                .filter(line -> line.startsWith(PROMPT))
                .map(GoldenOutputTest::transcript)
                .collect(Collectors.joining());
        if (Boolean.getBoolean("golden.renew")) {
            Files.writeString(file, actual);
        } else {
            assertThat(file).hasContent(actual);
        }
    }

    private static String transcript(String line) {
        String root = Checkout.root() + File.separator;
        List<String> arguments = new ArrayList<>();
        for (String word : line.substring(PROMPT.length()).split(" ", -1)) {
            arguments.add(word.startsWith("examples/") ? root + word : word);
        }
        arguments.add("--no-host");
        Run run = Run.offbox(arguments.toArray());
        return line + "\n" + shortened(run.out().replace(root, "")) + run.err().replace(root, "")
                + (run.status() == 0 ? "" : "[exit status " + run.status() + "]\n") + "\n";
    }

    private static String shortened(String output) {
        if (output.length() <= SHOWN_CHARACTERS) {
            return output;
        }
        CRC32 checksum = new CRC32();
        checksum.update(output.getBytes(UTF_8));
        return output.substring(0, SHOWN_CHARACTERS) + "\n[" + output.length() + " characters in all, CRC-32 "
                + Long.toHexString(checksum.getValue()) + "]\n";
    }
}
