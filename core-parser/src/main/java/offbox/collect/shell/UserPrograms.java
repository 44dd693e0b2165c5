package offbox.collect.shell;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts programs on this machine as the user would have. */
final class UserPrograms {
    /** What the launcher changed so that Java can read file names: "LC_ALL=C" as it was, or "LC_CTYPE" if unset. */
    private static final String CHANGED_LOCALE = "offbox.locale";

    private UserPrograms() {}

    static ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command);
        String[] original = System.getProperty(CHANGED_LOCALE, "").split("=", 2);
        if (original.length == 2) {
            builder.environment().put(original[0], original[1]);
        } else {
            builder.environment().remove(original[0]);
        }
        return builder;
    }

    /** Ctrl-C and a closing terminal signal every program on it, and this one must survive to finish the recording. */
    static ProcessBuilder shielded(List<String> command) {
        List<String> wrapped = new ArrayList<>();
        if (Files.isExecutable(Path.of("/bin/sh"))) {
            wrapped.addAll(List.of("/bin/sh", "-c", "trap '' INT HUP; exec \"$@\"", "sh"));
        }
        wrapped.addAll(command);
        return builder(wrapped);
    }
}
