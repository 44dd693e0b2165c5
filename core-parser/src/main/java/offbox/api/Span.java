package offbox.api;

import java.util.List;
import java.util.OptionalLong;

/** One call of a function that was probed at its entry and its return. */
public interface Span {
    /** The function. */
    String name();

    /** On the recording's clock. */
    long startNanos();

    /** Empty if its entry or its return was not recorded. */
    OptionalLong durationNanos();

    int pid();

    int tid();

    /** The thread's name at that moment. */
    String threadName();

    /** At its entry, from the leaf to the root; empty if no stack was recorded. */
    List<Frame> stack();
}
