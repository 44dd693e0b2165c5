package offbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import offbox.Java;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SignalTest {
    @Test
    void aSignalLeavesNoSpooledInputBehind(@TempDir Path cache) throws IOException, InterruptedException {
        Process offbox = Java.command("-Doffbox.cache=" + cache, Main.class.getName(), "fold", "-")
                .start();
        try {
            offbox.getOutputStream().write("main;a 1\n".getBytes(UTF_8));
            offbox.getOutputStream().flush();
            while (offbox.isAlive() && files(cache).isEmpty()) {
                Thread.sleep(10);
            }
            assertThat(files(cache)).hasSize(1); // Not Process.destroy, which would first close its input.
            offbox.toHandle().destroy();
            offbox.waitFor();
            assertThat(files(cache)).isEmpty();
        } finally {
            offbox.destroyForcibly();
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
