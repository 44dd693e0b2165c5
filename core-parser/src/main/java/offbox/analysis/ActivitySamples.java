package offbox.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.ThreadSums;
import offbox.profile.Event;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** The samples that show what threads did over time, whatever the cost. */
public final class ActivitySamples {
    private ActivitySamples() {}

    /** The query's event; under a cost of calls or waits, the recording's sampled event. Null if it has none. */
    public static @Nullable Measure of(Analyzer analyzer, Query query) {
        List<Event> events = analyzer.profile().events();
        Measures measures = analyzer.measures();
        Measure asked = measures.resolve(query);
        if (asked.event() != Measure.NO_EVENT && events.get(asked.event()).kind() != Event.Kind.OFF_CPU) {
            return measures.resolve(Query.DEFAULT.withEvent(asked.eventName()));
        }
        Measure sampled = measures.resolve(Query.DEFAULT.withCost(CostKind.PERIOD));
        return sampled.event() != Measure.NO_EVENT
                        && isSampled(events.get(sampled.event()))
                        && measures.sampleCount(sampled.event()) > 0
                ? sampled
                : null;
    }

    /** Whether it is a clock or a counter, and not a tracepoint. */
    public static boolean isSampled(Event event) {
        return event.kind() == Event.Kind.CLOCK || event.kind() == Event.Kind.COUNTER;
    }

    /** The time from one sample of a busy thread to the next; 0 if the event does not tell. */
    public static long interval(Profile profile, Measure measure) {
        Event event = profile.events().get(measure.event());
        if (event.frequency() > 0) {
            return 1_000_000_000 / event.frequency();
        }
        return measure.isTime() ? event.period() : 0;
    }

    /** For each of the profile's threads, the cost by which they are ordered. Choosing threads or times keeps it. */
    public static long[] costs(Analyzer analyzer, Query query) {
        ThreadSums sums = analyzer.analyze(forOrder(query)).rows().byThread();
        long[] costs = new long[analyzer.profile().threads().size()];
        Arrays.setAll(costs, sums::weight);
        return costs;
    }

    /** What {@link #costs} depend on. */
    public static Query forOrder(Query query) {
        return query.withFilter(query.filter()
                        .withThreads(ThreadFilter.ALL)
                        .withCpus(Set.of())
                        .withTime(TimeRange.ALL))
                .withShape(Shape.DEFAULT);
    }
}
