package offbox.analysis.query;

import java.util.List;
import java.util.Set;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKey;
import org.jspecify.annotations.Nullable;

/**
 * A question to a profile. It holds no ids, so it can be put to a reloaded profile or to another one.
 *
 * @param cost null for the profile's default
 * @param event whose samples are summed; null for the first sampled one
 */
public record Query(@Nullable CostKind cost, @Nullable String event, Filter filter, Shape shape) {
    public static final Query DEFAULT = new Query(null, null, Filter.NONE, Shape.DEFAULT);

    public Query withCost(@Nullable CostKind cost) {
        return new Query(cost, event, filter, shape);
    }

    public Query withEvent(@Nullable String event) {
        return new Query(cost, event, filter, shape);
    }

    public Query withFilter(Filter filter) {
        return new Query(cost, event, filter, shape);
    }

    public Query withShape(Shape shape) {
        return new Query(cost, event, filter, shape);
    }

    public Query withMeasure(Measure measure) {
        return new Query(measure.cost(), measure.eventName(), filter, shape);
    }

    public Query withTime(TimeRange time) {
        return withFilter(filter.withTime(time));
    }

    public Query withThreads(ThreadFilter threads) {
        return withFilter(filter.withThreads(threads));
    }

    public Query withDuration(IntervalKind kind, DurationRange range) {
        return withFilter(filter.withDuration(kind, range));
    }

    public Query withLabel(LabelKey key, Set<String> values) {
        return withFilter(filter.withLabel(key, values));
    }

    public Query withSplit(Split split) {
        return withShape(shape.withSplit(split));
    }

    public Query plus(Transform transform) {
        return withShape(shape.plus(transform));
    }

    /** The command-line arguments that ask the same, not quoted for a shell. */
    public List<String> flags() {
        return QueryArguments.of(this);
    }

    /** Whether stacks decide which rows pass. */
    public boolean filtersByStack() {
        return filter.focus() != null
                || filter.ignore() != null
                || !shape.transforms().isEmpty();
    }
}
