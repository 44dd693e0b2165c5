package offbox.analysis.query;

import java.util.Locale;
import offbox.diagnostics.Diagnostic;

/** One of the two things that are compared. */
public enum Side {
    BEFORE,
    AFTER;

    public Side other() {
        return this == BEFORE ? AFTER : BEFORE;
    }

    public <T> T of(T before, T after) {
        return this == BEFORE ? before : after;
    }

    /** A recording's diagnostic, saying which side it is about. */
    public Diagnostic attribute(Diagnostic diagnostic) {
        return diagnostic.after(of("Before: ", "After: "));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
