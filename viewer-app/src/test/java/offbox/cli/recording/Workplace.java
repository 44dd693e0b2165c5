package offbox.cli.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import offbox.cli.Main;
import offbox.cli.Run;
import offbox.testing.Spinner;

/** A folder in which Offbox runs as a process of its own, in a clean environment, so that it has its own signals. */
final class Workplace {
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final List<String> javaOptions = new ArrayList<>();
    private List<String> wrapper = List.of();

    /** What a run printed on both streams, a character for each byte. */
    record Ended(int status, String said) {
        String success() {
            assertThat(status).as(said).isZero();
            return said;
        }
    }

    Workplace(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        Spinner.requirePerf(folder, "cpu-clock");
        String jdk = Path.of(System.getProperty("java.home"), "bin").toString();
        environment.putAll(
                Map.of("PATH", jdk + ":" + System.getenv("PATH"), "HOME", folder.toString(), "LC_ALL", "C.UTF-8"));
    }

    Workplace with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    Workplace withJavaOption(String option) {
        javaOptions.add(option);
        return this;
    }

    /** Offbox's command line follows these words. */
    Workplace under(String... words) {
        wrapper = List.of(words);
        return this;
    }

    Ended offbox(Object... arguments) throws IOException, InterruptedException {
        return finish(startOffbox(arguments));
    }

    Process startOffbox(Object... arguments) throws IOException {
        List<Object> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        return start(command.toArray());
    }

    Process start(Object... command) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.of(command).map(Object::toString).toList());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.directory(folder.toFile()).redirectErrorStream(true).start();
    }

    /** Reads on to a line that starts so. */
    static Process await(Process process, String start) {
        assertThat(process.inputReader(ISO_8859_1)
                        .lines()
                        .filter(line -> line.startsWith(start))
                        .findFirst())
                .isPresent();
        return process;
    }

    static Ended finish(Process process) throws InterruptedException {
        String said = process.inputReader(ISO_8859_1).lines().collect(Collectors.joining("\n"));
        return new Ended(process.waitFor(), said);
    }

    static void end(Process process) {
        process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    Path script(String name, String body) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n");
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    /** The lines that a reading command prints for a file of this folder. */
    List<String> read(String command, String file, String... options) {
        return Run.offbox(Stream.concat(Stream.of(command, folder.resolve(file)), Stream.of(options))
                        .toArray())
                .lines();
    }
}
