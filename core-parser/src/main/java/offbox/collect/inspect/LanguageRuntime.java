package offbox.collect.inspect;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import offbox.collect.shell.ShellText;
import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/** A runtime that needs more than perf's defaults to give whole, named stacks. */
public enum LanguageRuntime {
    GO("Go", "", "", "go"),
    JVM(
            "the JVM",
            "JAVA_TOOL_OPTIONS",
            // Before Java 17 there is no perf map, and the JVM would refuse to start.
            "-XX:+IgnoreUnrecognizedVMOptions -XX:+PreserveFramePointer -XX:+UnlockDiagnosticVMOptions -XX:+DumpPerfMapAtExit",
            "java|libjvm\\.so|libjli\\.so"),
    NODE(
            "Node",
            "NODE_OPTIONS",
            "--perf-basic-prof --interpreted-frames-native-stack",
            "node|nodejs|libnode\\.so[.\\d]*"),
    PYTHON("Python", "PYTHONPERFSUPPORT", "1", "python(3[.\\d]*[dt]?)?|libpython3[.\\w]*|uvx?");

    private final String title;
    private final String variable;
    private final String value;
    private final Pattern fileNames;

    LanguageRuntime(String title, String variable, String value, String fileNames) {
        this.title = title;
        this.variable = variable;
        this.value = value;
        this.fileNames = Pattern.compile(fileNames);
    }

    /** The runtime that a program or library of this name is part of, or null. */
    public static @Nullable LanguageRuntime ofFile(String path) {
        String name = TargetPaths.name(path);
        return Stream.of(values())
                .filter(runtime -> runtime.fileNames.matcher(name).matches())
                .findFirst()
                .orElse(null);
    }

    public String title() {
        return title;
    }

    /** As --runtime takes it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The variable as a user would set it; empty if the runtime needs none. */
    public String setting() {
        return variable.isEmpty() ? "" : variable + "=" + ShellText.word(value);
    }

    /** Sets the variable in a script. The user's own options stay, and come last so that they win. */
    public String export() {
        return switch (this) {
            case GO -> "";
            case PYTHON -> "export " + setting() + "; ";
            case JVM, NODE -> "export " + setting() + "\"${" + variable + ":+ $" + variable + "}\"; ";
        };
    }
}
