package offbox.profile.causes;

/**
 * What one thread did while another waited for it. Times are on the recording's clock.
 *
 * @param thread an index into the profile's threads
 * @param stack an id of the profile's stacks, or {@link StackTable#NONE}
 * @param waitRow the thread's own wait, or {@link #NO_WAIT} if it ran
 * @param nanos how much of the time from start to end it accounts for
 */
public record Cause(Kind kind, int thread, long start, long end, int stack, int waitRow, long nanos) {
    public static final int NO_WAIT = -1;

    public enum Kind {
        RUNNING,
        /** For the next thread of the chain; at its end, for a timer or a device. */
        WAITING,
        /** It could have run, but had no CPU. */
        PREEMPTED,
        /** The recording does not tell what it did, or what ended its wait. */
        UNKNOWN
    }
}
