package offbox.diagnostics;

import org.jspecify.annotations.Nullable;

/**
 * Something that the user should know about a profile.
 *
 * @param message the cause, and its effect in numbers
 * @param remedy what to do about it, if anything helps
 */
public record Diagnostic(
        Severity severity,
        Topic topic,
        String message,
        @Nullable String remedy) {
    public enum Severity {
        WARNING,
        INFO
    }

    /** What a diagnostic is about, which decides where the window sends the user. */
    public enum Topic {
        RECORDING,
        STACKS,
        SYMBOLS
    }

    public static Diagnostic warning(Topic topic, String message, @Nullable String remedy) {
        return new Diagnostic(Severity.WARNING, topic, message, remedy);
    }

    public static Diagnostic info(Topic topic, String message, @Nullable String remedy) {
        return new Diagnostic(Severity.INFO, topic, message, remedy);
    }
}
