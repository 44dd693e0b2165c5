package offbox.profile;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a futex is used for. */
public enum LockKind {
    MUTEX,
    RWLOCK,
    /** A thread waits on it until there is something to do. Nobody holds it. */
    CONDITION,
    /** A semaphore, a barrier, the end of a thread, or a runtime's way to park one. */
    OTHER;
    private final String label = name().toLowerCase(Locale.ROOT);
    /** The kind with this label; {@link #OTHER} for any other text. */
    public static LockKind of(@Nullable String label) {
        for (LockKind kind : values()) {
            if (kind.label.equals(label)) {
                return kind;
            }
        }
        return OTHER;
    }

    public String label() {
        return label;
    }
    /** Whether a wait on it means that another thread holds it. */
    public boolean isContention() {
        return this == MUTEX || this == RWLOCK;
    }
}
