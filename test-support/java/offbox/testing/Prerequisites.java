package offbox.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a test needs from the machine. Without it the test skips on a user's machine, and fails in CI. */
public final class Prerequisites {
    private Prerequisites() {}

    public static Path program(String name) {
        String folders = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
        Path found = Stream.of(folders.split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst()
                .orElse(null);
        require(found != null, name + " is not installed");
        return found;
    }

    public static void require(boolean met, String whatIsMissing) {
        if (met) {
            return;
        }
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            fail(whatIsMissing);
        }
        abort(whatIsMissing);
    }
}
