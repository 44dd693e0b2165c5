package offbox.analysis.query;

import java.util.List;
import offbox.profile.IntervalKind;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * A cost that one profile can give. {@link Measures} finds them.
 *
 * @param events the indexes of the profile's events whose samples are summed: none, one, or on a hybrid CPU one for
 *     each kind of core
 * @param label for a menu or a heading: "cpu-clock", "system call time"
 * @param unit {@link #NANOSECONDS}, or the plural of what is counted
 */
public record Measure(
        CostKind cost, List<Integer> events, @Nullable String eventName, String label, String unit) {
    public static final int NO_EVENT = -1;
    public static final String NANOSECONDS = "nanoseconds";

    public Measure {
        events = List.copyOf(events);
    }

    public Measure(CostKind cost, int event, @Nullable String eventName, String label, String unit) {
        this(cost, event == NO_EVENT ? List.of() : List.of(event), eventName, label, unit);
    }

    /** The first of its events, which has their kind and rate; else {@link #NO_EVENT}. Samples are tested by {@link #sums}. */
    public int event() {
        return events.isEmpty() ? NO_EVENT : events.get(0);
    }

    /** Whether the samples of an event belong to it. */
    public boolean sums(int event) {
        for (int index = 0; index < events.size(); index++) {
            if (events.get(index) == event) {
                return true;
            }
        }
        return false;
    }

    public boolean isTime() {
        return unit.equals(NANOSECONDS);
    }

    /** For a table cell: "1.25 s", "48,211", "3.10 G". */
    public String format(long value) {
        return isTime() ? Units.duration(value) : Units.compact(value);
    }

    /** For a sentence: "1.25 s", "48,211 samples", "3.10 G cycles". */
    public String describe(long value) {
        if (isTime()) {
            return format(value);
        }
        return format(value) + " " + (value == 1 && unit.endsWith("s") ? unit.substring(0, unit.length() - 1) : unit);
    }

    /** Describes a number of rows: "12 samples", "1 call", "3 waits". */
    public String describeRows(long count) {
        IntervalKind kind = cost.intervals();
        if (kind == null || cost.samples() == CostKind.Samples.NONE) {
            return Units.count(count, kind == null ? "sample" : kind.noun());
        }
        return Units.count(count) + (count == 1 ? " sample or " + kind.noun() : " samples and " + kind.noun() + "s");
    }

    /** Whether the cost is itself the number of samples or calls, so that a row count beside it adds nothing. */
    public boolean countsRows() {
        return cost.counts();
    }
}
