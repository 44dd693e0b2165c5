package offbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Starts another JVM on the tests' class path, for what needs a process or a heap of its own. */
public final class Java {
    private Java() {}
    /** The words are options of the JVM, a main class and its arguments. */
    public static ProcessBuilder command(Object... words) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
        Stream.of(words).map(Object::toString).forEach(command::add);
        return new ProcessBuilder(command).redirectErrorStream(true);
    }
    /** Requires it to succeed, and returns what it printed. */
    public static String run(Object... words) throws IOException, InterruptedException {
        Process process = command(words).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
