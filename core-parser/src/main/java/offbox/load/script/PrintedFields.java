package offbox.load.script;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what perf printed of one tracepoint's fields back into payloads. */
abstract class PrintedFields {
    final PayloadLayout layout;

    PrintedFields(String name) {
        layout = new PayloadLayout(name);
    }

    /**
     * @param name without its system: "sched_switch"
     * @param first the fields of its first sample
     */
    static PrintedFields of(String name, String first, @Nullable String machine) {
        if (name.startsWith("sys_enter") || name.startsWith("sys_exit")) {
            return new SyscallFields(name, first, machine);
        }
        if (name.equals("sched_switch")) {
            return new SwitchFields(name);
        }
        boolean wakes = name.equals("sched_waking") || name.startsWith("sched_wakeup");
        return wakes ? new WakeupFields(name) : new OtherFields(name, first);
    }

    /** Sets the fields of the payload that {@link #layout} has begun. False if the text is not of this tracepoint. */
    abstract boolean read(String text, int tid, ScriptFrames stack);

    String format() {
        return layout.format();
    }

    /** The names in "a=1 b=2" or "a: 1, b: 2". */
    static List<String> namesIn(String text, Pattern key) {
        return key.matcher(text)
                .results()
                .map(found -> found.group(1))
                .distinct()
                .limit(64)
                .toList();
    }
}
