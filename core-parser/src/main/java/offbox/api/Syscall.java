package offbox.api;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One system call. */
public interface Syscall {
    /** On the recording's clock. */
    long startNanos();

    /** Empty if its entry or its exit was not recorded. */
    OptionalLong durationNanos();

    int pid();

    int tid();

    /** The thread's name at that moment. */
    String threadName();

    /** Such as "openat". */
    String name();

    /** Empty if its exit was not recorded. */
    OptionalLong result();

    /** Such as "ENOENT"; null unless it failed. */
    @Nullable
    String errno();

    /** The code that made the call, from the leaf to the root; empty if no stack was recorded. */
    List<Frame> stack();

    /** The descriptor that it was given, if it takes one. */
    OptionalInt descriptor();

    /** A path, "tcp 127.0.0.1:80" or "pipe 7-8"; null where the recording does not tell. */
    @Nullable
    String target();
}
