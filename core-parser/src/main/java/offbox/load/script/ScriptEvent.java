package offbox.load.script;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.profile.Event;
import org.jspecify.annotations.Nullable;

/** An event of the text, whose kind only its name and its samples tell. */
final class ScriptEvent {
    /** After a colon these are modifiers, as in "cycles:ppu", and anything else is a tracepoint. */
    private static final Pattern TRACEPOINT =
            Pattern.compile("(?!mem:)[\\w-]+:(?![ukhIGHpPSDWebR]+(?:[:/]|$))(\\w+).*");

    /** Before 3.5, perf left out a tracepoint's system. */
    private static final Pattern BARE_TRACEPOINT = Pattern.compile("((?:sched_|sys_enter|sys_exit)\\w*)");

    /** With the costs that Offbox exports in nanoseconds. */
    private static final Pattern CLOCK =
            Pattern.compile("(cpu-clock|task-clock|off-cpu|wall|syscall-time|span-time|critical-path|time)([:/].*)?");

    private final String name;
    private int index = -1;

    /** Without its system; null for a sampled event. */
    final @Nullable String tracepoint;

    final boolean isOffCpu;
    boolean hasPeriods;
    boolean hasFrames;

    /** Known once a sample has fields. */
    @Nullable
    PrintedFields fields;

    ScriptEvent(String name) {
        this.name = name;
        Matcher traced = (name.contains(":") ? TRACEPOINT : BARE_TRACEPOINT).matcher(name);
        tracepoint = traced.matches() ? traced.group(1) : null;
        isOffCpu = name.startsWith("offcpu-time");
    }

    Event describe(ScriptHeader header) {
        String known = !name.isEmpty() ? name : header.onlyEvent().isEmpty() ? "event" : header.onlyEvent();
        if (tracepoint != null) {
            return header.event(known, Event.Kind.TRACEPOINT, fields == null ? "" : fields.format());
        }
        Event.Kind kind = !hasPeriods
                ? Event.Kind.UNWEIGHED
                : isOffCpu
                        ? Event.Kind.OFF_CPU
                        : CLOCK.matcher(known).matches() ? Event.Kind.CLOCK : Event.Kind.COUNTER;
        return header.event(known, kind, null);
    }
    /** Its place among the events that have samples, to which it is added if it is new. */
    int index(List<ScriptEvent> listed) {
        if (index < 0) {
            index = listed.size();
            listed.add(this);
        }
        return index;
    }
}
