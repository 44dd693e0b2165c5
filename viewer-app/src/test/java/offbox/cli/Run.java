package offbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Stream;

/** What a command line did, run inside the test's process. */
public record Run(int status, String out, String err) {
    /** Paths and numbers may stand among the arguments. */
    public static Run offbox(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(Stream.of(arguments).map(Object::toString).toList(), out, err);
        return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The lines of standard output, of a run that must have succeeded. */
    public List<String> lines() {
        assertThat(status).as(err).isZero();
        return out.lines().toList();
    }
}
