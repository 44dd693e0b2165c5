package offbox.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A lock that threads waited for. */
public interface Lock {
    /** A function that waited for the lock, or held it. */
    interface User {
        /** The innermost one outside the C library and the language's lock code; null if no stack was recorded. */
        @Nullable
        String function();

        /** How long it waited; of a holder, how long others waited for it. */
        long totalNanos();

        /** The one with the most time, from the leaf to the root. */
        List<Frame> stack();
    }

    /** The global variable that holds it, as "catalog_lock" or "server+0x40"; null if there is none. */
    @Nullable
    String name();

    /** In its process. It is unsigned. */
    long address();

    int pid();

    /** "mutex", "rwlock", "condition" or "other". */
    String kind();

    /** How often a thread waited for it. */
    int waits();

    long totalNanos();

    long maxNanos();

    /** The costliest first. */
    List<User> waiters();

    /** The costliest first. Of a lock that nobody holds, such as a condition, those who signalled it. */
    List<User> holders();
}
