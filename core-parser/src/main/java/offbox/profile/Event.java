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
        /** A row is the sum of one stack and has no time. It counts samples, each as much as the event's period. */
        FOLDED,
        /** The same in nanoseconds. The event's period is about what one sample weighs, or 0 if that is not known. */
        SUMMED_TIME,
        SUMMED_BYTES,
        /** The same in another or an unknown unit. */
        SUMMED_WEIGHT,
        /** Single samples whose periods were not kept, so that each weighs 1. */
        UNWEIGHED
    }

    /** Whether a row is the sum of many samples, and has no time. */
    public boolean isSummed() {
        return kind == Kind.FOLDED
                || kind == Kind.SUMMED_TIME
                || kind == Kind.SUMMED_BYTES
                || kind == Kind.SUMMED_WEIGHT;
    }

    /** By how much the file's counts were multiplied to make them whole. */
    public long scale() {
        return kind == Kind.FOLDED ? Math.max(1, period) : 1;
    }

    /** About how many samples a row of this weight stands for. */
    public long samplesIn(long weight) {
        return isSummed() && period > 0 ? Math.max(1, weight / period + (weight % period > period / 2 ? 1 : 0)) : 1;
    }

    /** Whether it records each of some occurrences, and so gives intervals their stacks. */
    public boolean isTraced() {
        return kind == Kind.TRACEPOINT || kind == Kind.OFF_CPU;
    }
}
