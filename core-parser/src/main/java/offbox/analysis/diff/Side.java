package offbox.analysis.diff;

import java.util.Locale;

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

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
