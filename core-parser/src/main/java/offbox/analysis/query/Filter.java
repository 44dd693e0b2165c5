package offbox.analysis.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import org.jspecify.annotations.Nullable;

/**
 * Which rows count.
 *
 * @param cpus empty for all
 * @param durations the lengths to keep, for each kind of interval that is limited
 * @param labels at most one for each key, in the order of their names
 * @param focus a regular expression: keep the stacks in which it is found in some function's name
 * @param ignore a regular expression: drop the stacks in which it is found in some function's name
 */
public record Filter(
        ThreadFilter threads,
        Set<Integer> cpus,
        TimeRange time,
        Map<IntervalKind, DurationRange> durations,
        List<LabelFilter> labels,
        @Nullable String focus,
        @Nullable String ignore) {
    public static final Filter NONE =
            new Filter(ThreadFilter.ALL, Set.of(), TimeRange.ALL, Map.of(), List.of(), null, null);

    /** What --span takes for spans of every name. */
    public static final String ANY_SPAN = "*";

    public Filter {
        cpus = Sets.sorted(cpus);
        durations = Map.copyOf(durations);
        labels = List.copyOf(labels);
    }

    public Filter withThreads(ThreadFilter threads) {
        return new Filter(threads, cpus, time, durations, labels, focus, ignore);
    }

    public Filter withCpus(Set<Integer> cpus) {
        return new Filter(threads, cpus, time, durations, labels, focus, ignore);
    }

    public Filter withTime(TimeRange time) {
        return new Filter(threads, cpus, time, durations, labels, focus, ignore);
    }

    public Filter withFocus(@Nullable String focus) {
        return new Filter(threads, cpus, time, durations, labels, focus, ignore);
    }

    public Filter withIgnore(@Nullable String ignore) {
        return new Filter(threads, cpus, time, durations, labels, focus, ignore);
    }

    public DurationRange duration(IntervalKind kind) {
        return durations.getOrDefault(kind, DurationRange.ALL);
    }

    public Filter withDuration(IntervalKind kind, DurationRange range) {
        Map<IntervalKind, DurationRange> changed = new HashMap<>(durations);
        if (range.isAll()) {
            changed.remove(kind);
        } else {
            changed.put(kind, range);
        }
        return new Filter(threads, cpus, time, changed, labels, focus, ignore);
    }

    public boolean has(LabelKey key) {
        return labelOf(key) != null;
    }

    /** Empty if it does not filter by that label. */
    public Set<String> values(LabelKey key) {
        LabelFilter label = labelOf(key);
        return label == null ? Set.of() : label.values();
    }

    /** Keeps the rows with one of these values; with none, it no longer filters by that label. */
    public Filter withLabel(LabelKey key, Set<String> values) {
        return replacing(key, values.isEmpty() ? null : new LabelFilter(key, values));
    }

    /** Keeps the rows that have a label at all, or no longer filters by it. */
    public Filter requiring(LabelKey key, boolean required) {
        return replacing(key, required ? new LabelFilter(key, Set.of()) : null);
    }

    /**
     * Whether it picks among the intervals of a kind, by their length or by a label that is first of all theirs. Spans are
     * not picked for their own sake: they limit every cost.
     */
    public boolean chooses(IntervalKind kind) {
        boolean chooses = durations.containsKey(kind);
        for (LabelFilter label : labels) {
            chooses |= label.key().kinds().indexOf(kind) == 0;
        }
        return chooses && kind != IntervalKind.SPAN;
    }
    /** Whether only the time inside some spans counts. */
    public boolean withinSpans() {
        return has(LabelKeys.SPAN_NAME) || durations.containsKey(IntervalKind.SPAN);
    }

    public Filter withoutIdle(boolean setAside) {
        return replacing(LabelKeys.IDLE, setAside ? new LabelFilter(LabelKeys.IDLE, Set.of()) : null);
    }

    public boolean setsIdleAside() {
        return has(LabelKeys.IDLE);
    }
    /** Whether a filter by this label can change a cost. */
    public static boolean actsOn(LabelKey key, CostKind cost) {
        return key.kinds().isEmpty()
                || key.equals(LabelKeys.SPAN_NAME)
                || (cost.intervals() != null && key.kinds().contains(cost.intervals()));
    }
    /** Whether a limit on the length of these intervals can change a cost. */
    public static boolean actsOn(IntervalKind limited, CostKind cost) {
        return limited == IntervalKind.SPAN || limited == cost.intervals();
    }
    /** Whether it asks for a kind's intervals by what no sample has, so that a cost of both keeps no samples. */
    public boolean leavesOnly(IntervalKind kind) {
        boolean only = false;
        for (LabelFilter label : labels) {
            only |= label.key().kinds().contains(kind) && label.key().match() != LabelKey.Match.ABSENT;
        }
        return only;
    }

    private @Nullable LabelFilter labelOf(LabelKey key) {
        for (LabelFilter label : labels) {
            if (label.key().equals(key)) {
                return label;
            }
        }
        return null;
    }

    private Filter replacing(LabelKey key, @Nullable LabelFilter replacement) {
        Map<String, LabelFilter> byName = new TreeMap<>();
        for (LabelFilter label : labels) {
            byName.put(label.key().name(), label);
        }
        if (replacement == null) {
            byName.remove(key.name());
        } else {
            byName.put(key.name(), replacement);
        }
        return new Filter(threads, cpus, time, durations, new ArrayList<>(byName.values()), focus, ignore);
    }
}
