package offbox.viewer.intervals;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.IntervalStatistics;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.StackTable;
import offbox.profile.causes.OwnCode;
import org.jspecify.annotations.Nullable;

/**
 * The spans of one name, parted by a duration.
 *
 * @param limit the slow ones take at least so many nanoseconds
 */
record SlowAndTypical(Query query, String name, long limit) {
    /** Without a filter by duration, a span is slow if it takes so many times the median. */
    private static final int TIMES_THE_MEDIAN = 4;

    /** If none does, the slowest of so many is. */
    private static final int ONE_IN = 10;

    /**
     * Null unless there are spans on both sides of the limit. It takes time that grows with the profile.
     *
     * @param selected the row of a span whose name is meant, or -1 for the name with the most time
     */
    static @Nullable SlowAndTypical of(Analyzer analyzer, Query query, int selected, MyCode myCode) {
        SelectedIntervals spans =
                analyzer.intervals(query.withDuration(IntervalKind.SPAN, DurationRange.ALL), IntervalKind.SPAN);
        if (spans.size() == 0) {
            return null;
        }
        IntervalTable table = spans.table();
        String name = selected >= 0 && spans.indexOf(selected) >= 0
                ? table.name(selected)
                : IntervalStatistics.of(spans, false).get(0).name();
        long[] durations = IntStream.range(0, spans.size())
                .map(spans::row)
                .filter(row -> table.name(row).equals(name))
                .mapToLong(table::duration)
                .filter(nanos -> nanos != IntervalTable.NO_DURATION)
                .sorted()
                .toArray();
        if (durations.length == 0) {
            return null;
        }
        long asked = query.filter().duration(IntervalKind.SPAN).minNanos();
        long limit = asked > 0 ? asked : usualLimit(durations);
        if (durations[0] >= limit || durations[durations.length - 1] < limit) {
            return null;
        }
        // Each hop of a critical path brings a tower of lock and scheduler frames.
        int stack = table.stack(IntStream.range(0, table.size())
                .filter(row -> table.name(row).equals(name))
                .findFirst()
                .orElseThrow());
        boolean own = stack != StackTable.NONE
                && OwnCode.isOwn(analyzer.profile(), analyzer.profile().stacks().function(stack));
        Shape shape = own && query.shape().myCode() == null ? query.shape().withMyCode(myCode) : query.shape();
        Query named = query.withShape(shape)
                .withFilter(query.filter()
                        .withLabel(LabelKeys.SPAN_NAME, Set.of(name))
                        .withoutIdle(false));
        Query telling = Stream.of(CostKind.CRITICAL_PATH, CostKind.WALL)
                .map(cost -> named.withCost(cost).withEvent(null))
                .filter(each -> analyzer.measures().refusal(each) == null)
                .findFirst()
                .orElse(named);
        return new SlowAndTypical(telling, name, limit);
    }

    private static long usualLimit(long[] sorted) {
        // To one digit, as a person would choose it.
        long far = new BigDecimal(TIMES_THE_MEDIAN * sorted[sorted.length / 2])
                .round(new MathContext(1, RoundingMode.CEILING))
                .longValue();
        return far > 0 && sorted[sorted.length - 1] >= far
                ? far
                : sorted[sorted.length - Math.max(1, sorted.length / ONE_IN)];
    }

    Query slow() {
        return query.withDuration(IntervalKind.SPAN, DurationRange.atLeast(limit));
    }

    Query typical() {
        return query.withDuration(IntervalKind.SPAN, new DurationRange(0, limit - 1));
    }
}
