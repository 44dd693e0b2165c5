package offbox.analysis.counters;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import offbox.analysis.Analysis;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.analysis.table.CostRow;
import offbox.profile.EventName;
import offbox.profile.RecordedThread;
import org.jspecify.annotations.Nullable;

/** The events and ratios that stand beside a cost in a table. */
public record Counters(List<Measure> events, List<Ratio> ratios) {
    public static final Counters NONE = new Counters(List.of(), List.of());

    public Counters {
        events = List.copyOf(events);
        ratios = List.copyOf(ratios);
    }

    /** A row of a flat table, with a reading for each of {@link #measures}. */
    public record Row(CostRow cost, List<Reading> readings) {}

    /** All the other events, and the well-known ratios. */
    public static Counters beside(Analysis analysis) {
        List<Measure> others = analysis.analyzer().measures().eventsBeside(analysis.measure());
        return new Counters(others, Ratios.usual(analysis));
    }

    /**
     * The periods of the event that --event would mean by a name.
     *
     * @throws InputException if there is none
     */
    public static Measure event(Analysis analysis, String name) {
        Measure found = find(analysis, name);
        return found != null ? found : analysis.analyzer().measures().resolve(Query.DEFAULT.withEvent(name));
    }

    /** Where the cost is that of one kind of core, so is the event. */
    static @Nullable Measure find(Analysis analysis, String name) {
        Measures measures = analysis.analyzer().measures();
        List<Integer> named = measures.eventsNamed(name);
        for (Measure event : eventsOf(analysis)) {
            if (named.containsAll(event.events())) {
                return event;
            }
        }
        return named.isEmpty() ? null : measures.resolve(Query.DEFAULT.withEvent(name));
    }

    /** The periods of the cost's own event, if it has one, and then those of the others. */
    static List<Measure> eventsOf(Analysis analysis) {
        Measures measures = analysis.analyzer().measures();
        String own = analysis.measure().eventName();
        List<Measure> events = new ArrayList<>();
        if (own != null) {
            events.add(measures.resolve(Query.DEFAULT.withEvent(own)));
        }
        events.addAll(measures.eventsBeside(analysis.measure()));
        return events;
    }

    /** The same question about another cost. */
    public static Analysis ask(Analysis analysis, Measure measure) {
        return analysis.analyzer().analyze(analysis.query().withMeasure(measure));
    }

    /** Everything that has to be read: first the events, then what only the ratios need. */
    public List<Measure> measures() {
        Set<Measure> all = new LinkedHashSet<>(events);
        for (Ratio ratio : ratios) {
            all.add(ratio.over());
            all.add(ratio.under());
        }
        return List.copyOf(all);
    }

    /** An event's name without the settings that it was sampled with, unless they tell it from another. */
    public String title(Measure event) {
        String base = EventName.of(event.label()).base();
        return events.stream()
                                .filter(other ->
                                        EventName.of(other.label()).base().equals(base))
                                .count()
                        > 1
                ? event.label()
                : base;
    }

    /** The rows of the cost's own table, and after them those that only the other events have. */
    public List<Row> table(Analysis analysis, List<Dimension> dimensions) {
        List<Measure> measures = measures();
        if (measures.isEmpty()) {
            List<Row> alone = new ArrayList<>();
            for (CostRow cost : analysis.table(dimensions)) {
                alone.add(new Row(cost, List.of()));
            }
            return alone;
        }
        Map<List<Object>, Row> rows = new LinkedHashMap<>();
        for (CostRow cost : analysis.table(dimensions)) {
            rows.put(key(analysis, dimensions, cost), new Row(cost, unread(measures)));
        }
        for (int index = 0; index < measures.size(); index++) {
            for (CostRow other : ask(analysis, measures.get(index)).table(dimensions)) {
                rows.computeIfAbsent(
                                key(analysis, dimensions, other), key -> new Row(other.withoutCost(), unread(measures)))
                        .readings()
                        .set(index, Reading.of(other));
            }
        }
        return List.copyOf(rows.values());
    }

    private static List<Reading> unread(List<Measure> measures) {
        return new ArrayList<>(Collections.nCopies(measures.size(), Reading.NONE));
    }

    /** A row names any one thread that has its name or process, and another event's row may name another. */
    private static List<Object> key(Analysis analysis, List<Dimension> dimensions, CostRow row) {
        List<Object> key = new ArrayList<>(List.of(
                row.function(), row.binary(), Objects.toString(row.file(), ""), row.line(), row.cpu(), row.labels()));
        for (Dimension dimension : row.thread() < 0 ? List.<Dimension>of() : dimensions) {
            RecordedThread thread = analysis.profile().threads().get(row.thread());
            switch (dimension.kind()) {
                case COMM -> key.add(thread.name());
                case PID -> key.add(thread.pid());
                case TID -> key.add(thread.task());
                default -> {}
            }
        }
        return key;
    }
}
