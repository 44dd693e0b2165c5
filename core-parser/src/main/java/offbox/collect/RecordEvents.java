package offbox.collect;

import static offbox.collect.RecordRequest.require;

import java.util.List;
import java.util.Set;
import offbox.collect.inspect.LanguageRuntime;
import offbox.profile.Activity;

/**
 * What is measured, and how its stacks are taken.
 *
 * @param events further ones, each as perf's -e takes it
 * @param functions NAME or NAME@BINARY: each call of these becomes a span
 * @param frequency samples a second
 * @param stackBytes how much of the stack a DWARF sample copies; 0 to choose by the runtime
 */
public record RecordEvents(
        Set<Activity> activities,
        List<String> events,
        List<String> functions,
        int frequency,
        StackMode stacks,
        int stackBytes) {
    public static final int DEFAULT_STACK_BYTES = 8192;
    public static final int MAX_STACK_BYTES = 65528;

    /** Interpreters spend hundreds of bytes of stack on each call, and frameworks call deep. */
    private static final int RUNTIME_STACK_BYTES = 32768;

    /** As perf's --call-graph spells them. */
    public enum StackMode {
        AUTO,
        DWARF,
        FP,
        LBR
    }

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    public RecordEvents {
        activities = Set.copyOf(activities);
        events = List.copyOf(events);
        functions = List.copyOf(functions);
        require(!activities.isEmpty() || !events.isEmpty() || !functions.isEmpty(), "Choose something to measure.");
        require(frequency > 0, "The sampling rate must be at least 1.");
        require(
                stackBytes == 0 || (stackBytes >= 8 && stackBytes <= MAX_STACK_BYTES),
                "The stack size must be from 8 to 65528 bytes.");
        require(
                stackBytes == 0 || stacks == StackMode.AUTO || stacks == StackMode.DWARF,
                "A stack size applies only to DWARF stacks.");
    }

    public static RecordEvents of(Activity... activities) {
        return new RecordEvents(
                Set.of(activities), List.of(), List.of(), Activity.DEFAULT_FREQUENCY, StackMode.AUTO, 0);
    }

    /** Whether it takes tracepoints or probes, which cannot do without the kernel. */
    boolean traces() {
        return activities.contains(Activity.SYSCALLS) || activities.contains(Activity.WAITS) || !functions.isEmpty();
    }

    /** The value of perf's --call-graph for programs of these runtimes, and perhaps one without any. */
    String callGraph(Set<LanguageRuntime> runtimes, boolean nativeToo) {
        // Only frame pointers lead from Go's system stack back to a goroutine. The other runtimes call C libraries that
        // have none.
        boolean framePointers = runtimes.equals(Set.of(LanguageRuntime.GO)) && !nativeToo && stackBytes == 0;
        int bytes = stackBytes > 0 ? stackBytes : runtimes.isEmpty() ? DEFAULT_STACK_BYTES : RUNTIME_STACK_BYTES;
        return switch (stacks) {
            case AUTO -> framePointers ? "fp" : "dwarf," + bytes;
            case DWARF -> "dwarf," + bytes;
            case FP -> "fp";
            case LBR -> "lbr";
        };
    }
}
