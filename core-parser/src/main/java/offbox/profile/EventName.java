package offbox.profile;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an event's name, in any of perf's spellings: "cycles:u", "cpu-clock/freq=997/", "cpu_core/cycles/P",
 * "cpu_atom/cycles:P/".
 *
 * @param pmu the unit that counts, if the name says
 * @param base the name without unit, settings and modifiers; a raw event is nothing but its settings
 */
public record EventName(@Nullable String pmu, String base, String modifiers) {
    private static final String MODIFIERS = "ukhIGHpPSDWebR";
    private static final List<String> CORE_PMUS = List.of("cpu_", "armv7_", "armv8_", "armv9_", "apple_");
    private static final List<String> CYCLE_COUNTERS =
            List.of("cycles", "ref-cycles", "bus-cycles", "ls_not_halted_cyc");

    public static EventName of(String name) {
        int open = name.indexOf('/');
        int close = name.lastIndexOf('/');
        if (open <= 0 || close == open) {
            return split(null, name, "");
        }
        String before = name.substring(0, open);
        String terms = name.substring(open + 1, close);
        String modifiers = name.substring(close + 1).replace(":", "");
        String first = terms.split(",", -1)[0];
        if (first.startsWith("event=") || first.startsWith("config=")) {
            return new EventName(before, terms, modifiers);
        }
        return first.isEmpty() || first.contains("=")
                ? split(null, before, modifiers)
                : split(before, first, modifiers);
    }

    private static EventName split(@Nullable String pmu, String name, String more) {
        int colon = name.lastIndexOf(':');
        boolean modified = colon > 0;
        for (int at = colon + 1; modified && at < name.length(); at++) {
            modified = MODIFIERS.indexOf(name.charAt(at)) >= 0;
        }
        return modified
                ? new EventName(pmu, name.substring(0, colon), name.substring(colon + 1) + more)
                : new EventName(pmu, name, more);
    }

    /** What is counted, under one name for all its aliases. */
    public String counted() {
        String name = base.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "cpu-cycles", "cpu_cycles" -> "cycles";
            case "inst_retired", "inst_retired.any", "inst_retired.any_p" -> "instructions";
            case "branch-instructions" -> "branches";
            case "faults" -> "page-faults";
            case "cs" -> "context-switches";
            case "idle-cycles-frontend" -> "stalled-cycles-frontend";
            case "idle-cycles-backend" -> "stalled-cycles-backend";
            default -> name;
        };
    }

    /** Whether it counts for as long as a CPU runs. Stalled cycles do not. */
    public boolean ticksWhileRunning() {
        return CYCLE_COUNTERS.contains(counted()) || counted().startsWith("cpu_clk_unhalted.");
    }

    /** The unit of one kind of core, where a CPU can have several kinds. */
    public @Nullable String coreType() {
        for (String start : CORE_PMUS) {
            if (pmu != null && pmu.startsWith(start)) {
                return pmu;
            }
        }
        return null;
    }

    /** Whether both count the same thing in the same code: user, kernel or both. */
    public boolean countsLike(EventName other) {
        return counted().equals(other.counted()) && coversSameCode(other);
    }

    public boolean coversSameCode(EventName other) {
        return leavesOut('k', 'u') == other.leavesOut('k', 'u') && leavesOut('u', 'k') == other.leavesOut('u', 'k');
    }

    private boolean leavesOut(char mode, char otherMode) {
        return modifiers.indexOf(otherMode) >= 0 && modifiers.indexOf(mode) < 0;
    }

    /** "cycles:P" for "cpu_core/cycles/P". */
    public String withoutPmu() {
        return modifiers.isEmpty() ? base : base + ":" + modifiers;
    }
}
