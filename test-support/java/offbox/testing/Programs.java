package offbox.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs the real tools that tests build with or compare against. */
public final class Programs {
    private Programs() {}

    /** Runs an installed program in a clean environment, requires it to succeed, and returns its standard output. */
    public static String run(Path folder, String program, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(Prerequisites.program(program).toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", "/usr/bin:/bin");
        builder.environment().put("HOME", folder.toString());
        try {
            Path output = Files.createTempFile("offbox-test", ".out");
            Path errors = Files.createTempFile("offbox-test", ".err");
            Process process = builder.redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(5, TimeUnit.MINUTES))
                        .as("%s ends", command)
                        .isTrue();
                assertThat(process.exitValue())
                        .as("%s: %s", command, text(errors))
                        .isZero();
                return text(output);
            } finally {
                process.destroyForcibly();
                Files.delete(output);
                Files.delete(errors);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
