package offbox.diagnostics;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that the user should know about a profile.
 *
 * @param message the cause, and its effect in numbers
 * @param remedy what to do about it, if anything helps
 * @param share the part of the cost that it touches, from 0 to 1; 1 unless it was measured
 * @param events the indexes of the events whose samples the figures were taken from; empty if they hold for every cost
 */
public record Diagnostic(
        Severity severity,
        Topic topic,
        String message,
        @Nullable String remedy,
        double share,
        List<Integer> events) {
    /** What touches less of a cost than this is for {@code offbox info} alone. */
    public static final double NOTABLE = 0.01;

    public enum Severity {
        WARNING,
        INFO
    }

    /** What a diagnostic is about, which decides where the window sends the user. */
    public enum Topic {
        RECORDING,
        STACKS,
        SYMBOLS,
        /** How much samples weigh, which is nothing to a cost that counts them. */
        PERIODS
    }

    public Diagnostic {
        events = List.copyOf(events);
    }

    public Diagnostic(Severity severity, Topic topic, String message, @Nullable String remedy) {
        this(severity, topic, message, remedy, 1, List.of());
    }

    public static Diagnostic warning(Topic topic, String message, @Nullable String remedy) {
        return new Diagnostic(Severity.WARNING, topic, message, remedy);
    }

    public static Diagnostic info(Topic topic, String message, @Nullable String remedy) {
        return new Diagnostic(Severity.INFO, topic, message, remedy);
    }

    /** The same, known to touch this part of the cost. Below {@link #NOTABLE} it is no warning. */
    public Diagnostic touching(double part) {
        return new Diagnostic(
                part >= NOTABLE ? severity : Severity.INFO, topic, message, remedy, Math.min(part, 1), events);
    }

    /** The same, for the costs of these events alone. */
    public Diagnostic about(List<Integer> eventIndexes) {
        return new Diagnostic(severity, topic, message, remedy, share, eventIndexes);
    }

    /** The same, with some words before its message. */
    public Diagnostic after(String words) {
        return new Diagnostic(severity, topic, words + message, remedy, share, events);
    }

    /** Whether it is worth the attention of someone who asked for something else. */
    public boolean isNotable() {
        return share >= NOTABLE;
    }

    /** Whether it could take away half of an answer that has this share of the cost, or hide a larger one. */
    public boolean couldChange(double shareOfAnswer) {
        return severity == Severity.WARNING && share >= shareOfAnswer / 2;
    }
}
