package offbox.profile;

/**
 * Records that the kernel dropped because perf's buffer was full.
 *
 * @param timeNanos when the loss was reported, which is when it ended
 * @param cpu {@link SampleTable#NO_CPU} if not recorded
 * @param thread an index into {@link Profile#threads()}: the thread that ran when the loss was reported
 */
public record Loss(long timeNanos, int cpu, int thread, long count) {}
