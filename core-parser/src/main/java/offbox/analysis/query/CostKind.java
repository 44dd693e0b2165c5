package offbox.analysis.query;

import static offbox.profile.IntervalKind.SYSCALL;
import static offbox.profile.IntervalKind.WAIT;

import java.util.ArrayList;
import java.util.List;
import offbox.profile.IntervalKind;
import org.jspecify.annotations.Nullable;

/** What is summed: which rows of a profile, and what each weighs. Whatever uses a cost asks it, and names none. */
public enum CostKind {
    PERIOD("period", "", "self", Samples.PERIODS, null, false),
    SAMPLES("samples", "", "self", Samples.PERIODS, null, true),
    SYSCALL_TIME("syscall-time", "system call time", "in system calls", Samples.NONE, SYSCALL, false),
    SYSCALL_COUNT("syscall-count", "system calls", "system calls made", Samples.NONE, SYSCALL, true),
    OFF_CPU("off-cpu", "off-CPU time", "off the CPU", Samples.NONE, WAIT, false),
    WALL("wall", "wall time", "self and waiting", Samples.CPU_TIME, WAIT, false),
    /** Wall time, in which each wait is replaced by what the awaited thread did meanwhile. */
    CRITICAL_PATH("critical-path", "critical path", "on the critical path", Samples.CPU_TIME, WAIT, false),

    WEIGHT("weight", "", "self", Samples.WEIGHTS, null, false);

    /** Which samples a cost takes. */
    public enum Samples {
        NONE,
        /** Those of any one event, in its own unit. */
        PERIODS,
        /** Those of an event that measures time on the CPU, in nanoseconds. */
        CPU_TIME,
        /** Those of an event whose samples have a latency, which is what each weighs. */
        WEIGHTS
    }

    private final String flag;
    private final String label;
    private final String ofFunction;
    private final Samples samples;
    private final @Nullable IntervalKind intervals;
    private final boolean counts;

    CostKind(
            String flag,
            String label,
            String ofFunction,
            Samples samples,
            @Nullable IntervalKind intervals,
            boolean counts) {
        this.flag = flag;
        this.label = label;
        this.ofFunction = ofFunction;
        this.samples = samples;
        this.intervals = intervals;
        this.counts = counts;
    }

    /** The costs that sum intervals of one kind and no samples, their time first. */
    public static List<CostKind> of(IntervalKind kind) {
        List<CostKind> costs = new ArrayList<>();
        for (CostKind cost : values()) {
            if (cost.intervals == kind && cost.samples == Samples.NONE) {
                costs.add(cost);
            }
        }
        return costs;
    }

    /** The value of --cost. */
    public String flag() {
        return flag;
    }

    /** Empty where the event names the cost. */
    String label() {
        return label;
    }

    /** What a function's part of it is called in a ranking. */
    public String ofFunction() {
        return ofFunction;
    }

    public Samples samples() {
        return samples;
    }

    /** The intervals that it takes, each clipped to the query's time range. */
    public @Nullable IntervalKind intervals() {
        return intervals;
    }

    /** Whether each row weighs 1, and not its period or duration. */
    public boolean counts() {
        return counts;
    }

    public boolean ofIntervals() {
        return intervals != null;
    }

    /** Whether it sums the durations of intervals. */
    public boolean hasDurations() {
        return intervals != null && !counts;
    }

    /** The perf command line that records what it needs. */
    public String howToRecord() {
        if (samples == Samples.WEIGHTS) {
            return "perf mem record --call-graph dwarf -- COMMAND";
        }
        return intervals == null ? "perf record --call-graph dwarf -- COMMAND" : intervals.howToRecord();
    }
}
