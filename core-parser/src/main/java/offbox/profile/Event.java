package offbox.profile;

import org.jspecify.annotations.Nullable;

/**
 * One of the events that were recorded. The periods of different events are never added up.
 *
 * @param name as perf names it, with modifiers: "cpu-clock:u"
 * @param frequency samples asked for per second, or 0 if sampling went by {@code period}
 * @param format the kernel's description of the fields in {@link SampleTable#payload}, if samples have any
 */
public record Event(
        String name,
        Kind kind,
        long frequency,
        long period,
        @Nullable String format) {
    public enum Kind {
        /** cpu-clock or task-clock: periods are nanoseconds on a CPU. */
        CLOCK,
        /** Periods count occurrences: cycles, page faults, context switches. */
        COUNTER,
        TRACEPOINT,
        /** The offcpu-time of perf record --off-cpu: periods are nanoseconds off the CPU. */
        OFF_CPU,
        /** A row is a line of folded stacks: its period is how many samples it stands for, and it has no time. */
        FOLDED
    }

    /** Whether a row stands for as many samples as its period says, and has no time. */
    public boolean isSummed() {
        return kind == Kind.FOLDED;
    }

    /** Whether it records each of some occurrences, and so gives intervals their stacks. */
    public boolean isTraced() {
        return kind == Kind.TRACEPOINT || kind == Kind.OFF_CPU;
    }
}
