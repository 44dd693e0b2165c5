package offbox.profile;

import java.util.ArrayList;
import java.util.List;

/** What a recording can follow, and how to ask perf for it. offbox record and all advice take their flags from here. */
public enum Activity {
    CPU,
    SYSCALLS,
    WAITS;

    /** Not round, so that samples do not fall in step with timers. */
    public static final int DEFAULT_FREQUENCY = 997;

    /** The flags of perf record that choose the events. */
    public List<String> perfFlags(int frequency) {
        return switch (this) {
            case CPU -> List.of("-e", "cpu-clock/freq=" + frequency + "/");
            // A call returns to the stack that made it, so a second copy would only double the file.
            case SYSCALLS -> List.of("-e", "raw_syscalls:sys_enter", "-e", "raw_syscalls:sys_exit/call-graph=no/");
            // Only the waker's stack tells a thread's own wake-up from an interrupt that happened to hit it.
            case WAITS -> List.of("-e", "sched:sched_switch", "-e", "sched:sched_waking", "--switch-events");
        };
    }

    /** The plain perf line that records these, to show to a user. All three together tell why a program waits. */
    public static String perfCommand(Activity... activities) {
        List<String> words = new ArrayList<>(List.of("perf", "record"));
        for (Activity activity : activities) {
            words.addAll(activity.perfFlags(DEFAULT_FREQUENCY));
        }
        return String.join(" ", words) + " --call-graph dwarf -- COMMAND";
    }

    /** The shortest offbox line that records at least these. */
    public static String offboxCommand(Activity... activities) {
        List<Activity> wanted = List.of(activities);
        String flag = wanted.contains(SYSCALLS)
                ? wanted.size() > 1 ? "--causes " : "--syscalls "
                : wanted.contains(WAITS) ? "--off-cpu " : "";
        return "offbox record " + flag + "-- COMMAND";
    }
}
