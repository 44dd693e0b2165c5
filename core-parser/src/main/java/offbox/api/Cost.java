package offbox.api;

/** What {@link Costs} sums, as the option --cost. Later releases may add constants. */
public enum Cost {
    /** The periods of one event's samples: nanoseconds for a clock, else occurrences. */
    PERIOD,
    /** The number of one event's samples. */
    SAMPLES,
    /** Nanoseconds inside system calls. */
    SYSCALL_TIME,
    /** Nanoseconds off the CPU. */
    OFF_CPU,
    /** Nanoseconds on the CPU and off it. */
    WALL,
    /** As {@link #WALL}, with each wait replaced by what the awaited thread did meanwhile. */
    CRITICAL_PATH
}
