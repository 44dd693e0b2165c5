package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.diagnostics.InputException;
import org.jspecify.annotations.Nullable;

/** The costs of two profiles that mean the same. */
public final class CommonMeasures {
    private final Measures before;
    private final Measures after;

    public record Pair(Measure before, Measure after) {
        public Measure of(Side side) {
            return side.of(before, after);
        }

        public String label() {
            return before.label().equals(after.label()) ? after.label() : before.label() + " with " + after.label();
        }
    }

    public CommonMeasures(Measures before, Measures after) {
        this.before = before;
        this.after = after;
    }

    /** For a menu, with the default first. It is empty if the profiles have no cost in common. */
    public List<Pair> offered() {
        List<Pair> pairs = new ArrayList<>();
        List<Measure> others = after.offered();
        for (Measure one : before.offered()) {
            for (Measure other : others) {
                if (comparable(one, other)) {
                    pairs.add(new Pair(one, other));
                    break;
                }
            }
        }
        return pairs;
    }

    /** The costs that the queries mean; if they leave it open and the defaults differ, the first that both have. */
    Pair resolve(Query beforeQuery, Query afterQuery) {
        Pair pair = new Pair(resolve(Side.BEFORE, beforeQuery), resolve(Side.AFTER, afterQuery));
        if (comparable(pair.before, pair.after)) {
            return pair;
        }
        boolean leftOpen = beforeQuery.cost() == null && beforeQuery.event() == null;
        for (Pair other : leftOpen ? offered() : List.<Pair>of()) {
            if (other.before.cost().ofIntervals() || !other.before.countsRows()) {
                return other;
            }
        }
        boolean sampled = pair.before.cost() == CostKind.PERIOD && pair.after.cost() == CostKind.PERIOD;
        throw new InputException("The before side measures " + pair.before.label() + " and the after side "
                + pair.after.label() + ", which cannot be compared. Record both with the same event"
                + (sampled ? ", or compare their numbers of samples with --cost samples." : "."));
    }

    /** The cost of another run that means the same, or null. */
    static @Nullable Measure counterpart(Measure wanted, Measures run) {
        Measure found = null;
        for (Measure offered : run.offered()) {
            if (comparable(wanted, offered) && (found == null || offered.label().equals(wanted.label()))) {
                found = offered;
            }
        }
        return found;
    }

    /** Whether the event was recorded with the modifier u and without k. */
    static boolean samplesUserCodeOnly(Measure measure) {
        String name = measure.eventName();
        String modifiers =
                name == null ? "" : name.substring(withoutModifiers(name).length());
        return modifiers.contains("u") && !modifiers.contains("k");
    }

    private Measure resolve(Side side, Query query) {
        String refusal = side.of(before, after).refusal(query);
        if (refusal != null) {
            throw new InputException("On the " + side.label() + " side: " + refusal);
        }
        return side.of(before, after).resolve(query);
    }

    private static boolean comparable(Measure one, Measure other) {
        if (one.cost() != other.cost() || !one.unit().equals(other.unit())) {
            return false;
        }
        return one.cost() != CostKind.PERIOD || counted(one).equals(counted(other));
    }

    /** What the periods count. Both clocks count the same, and so do the cycles of any CPU. */
    private static String counted(Measure measure) {
        String name = withoutModifiers(measure.label());
        int slash = name.indexOf('/');
        if (slash > 0 && slash < name.length() - 1 && name.endsWith("/")) {
            // Either PMU/EVENT,terms/ or EVENT/terms/; a raw event is nothing but its terms.
            String first = name.substring(slash + 1, name.length() - 1).split(",", -1)[0];
            boolean raw = first.startsWith("event=") || first.startsWith("config=");
            name = raw ? name : first.contains("=") ? name.substring(0, slash) : first;
        }
        return switch (name) {
            case "task-clock" -> "cpu-clock";
            case "cpu-cycles", "cpu_cycles" -> "cycles";
            case "faults" -> "page-faults";
            default -> name;
        };
    }

    private static String withoutModifiers(String event) {
        int start = Math.max(event.lastIndexOf(':'), event.lastIndexOf('/'));
        for (int at = start + 1; start > 0 && at < event.length(); at++) {
            if ("ukhIGHpPSDWeb".indexOf(event.charAt(at)) < 0) {
                return event;
            }
        }
        return start <= 0 ? event : event.substring(0, event.charAt(start) == '/' ? start + 1 : start);
    }
}
