package offbox.api;

import java.util.List;

/** One sample of one event. */
public interface Sample {
    /** On the recording's clock. */
    long timeNanos();

    int pid();

    int tid();

    /** The thread's name at that moment. */
    String threadName();

    /** One of {@link Recording#events()}. */
    String event();

    /** How much of its event the sample stands for. */
    long period();

    /** From the leaf to the root. */
    List<Frame> stack();

    /** Whether unwinding ended short of the thread's start, so that the last frame is no true root. */
    boolean incomplete();
}
