package offbox.analysis.findings;

import it.unimi.dsi.fastutil.ints.Int2LongLinkedOpenHashMap;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.text.Units;

/** Spans that take far longer than is typical of their name, and where their time goes. */
final class SlowSpans implements Finder {
    private static final int LEAST_SPANS = 10;
    /** A span is slow if it takes so many times the median. */
    private static final int SLOW = 4;

    private static final int MOST_CAUSES = 3;

    @Override
    public List<Finding> find(Inquiry inquiry) {
        List<Finding> found = new ArrayList<>();
        IntervalTable spans = inquiry.profile.spans();
        for (String name : spans.names()) {
            long[] durations = IntStream.range(0, spans.size())
                    .filter(row -> spans.name(row).equals(name))
                    .mapToLong(spans::duration)
                    .filter(nanos -> nanos >= 0)
                    .sorted()
                    .toArray();
            if (durations.length >= LEAST_SPANS) {
                describe(inquiry, name, durations).ifPresent(found::add);
            }
        }
        return found;
    }

    private static Optional<Finding> describe(Inquiry inquiry, String name, long[] durations) {
        long median = durations[durations.length / 2];
        long limit = roundedUp(SLOW * median);
        LongSummaryStatistics slow =
                Arrays.stream(durations).filter(nanos -> nanos >= limit).summaryStatistics();
        long all = Arrays.stream(durations).sum();
        if (Units.share(slow.getSum(), all) < 2 * Findings.STANDS_OUT) {
            return Optional.empty();
        }
        Query query = inquiry.query
                .withLabel(LabelKeys.SPAN_NAME, Set.of(name))
                .withDuration(IntervalKind.SPAN, DurationRange.atLeast(limit));
        for (CostKind cost : List.of(CostKind.WALL, CostKind.CRITICAL_PATH)) {
            query = inquiry.can(query.withCost(cost)) ? query.withCost(cost) : query;
        }
        String message = Units.count(slow.getCount()) + " of " + Units.count(durations.length) + " calls of " + name
                + " took " + Units.duration(limit) + " or more, up to " + Units.duration(slow.getMax())
                + "; a typical one takes " + Units.duration(median) + "." + causes(inquiry, query);
        return Optional.of(new Finding(
                "spans",
                inquiry.shareOfTime(slow.getSum()),
                message,
                Exhibit.of(query.cost() == null ? Exhibit.View.SPANS : Exhibit.View.STACKS, query)));
    }

    /** Samples alone would blame the little that ran, and miss the waiting. */
    private static String causes(Inquiry inquiry, Query query) {
        if (query.cost() == null) {
            return "";
        }
        SelectedRows rows = inquiry.analyzer.rows(query);
        Int2LongLinkedOpenHashMap timeByStack = new Int2LongLinkedOpenHashMap();
        for (int row = 0; row < rows.size(); row++) {
            timeByStack.addTo(rows.stack(row), rows.weight(row));
        }
        Sums<PathEnd> ends = inquiry.ends().sums(timeByStack);
        String causes = ends.atLeast(Findings.STANDS_OUT * (double) rows.totalWeight()).stream()
                .limit(MOST_CAUSES)
                .map(end -> end.words() + " (" + Units.percent(ends.of(end), rows.totalWeight()) + ")")
                .collect(Collectors.joining(", "));
        return causes.isEmpty() ? "" : " Meanwhile " + causes + ".";
    }

    /** To one digit, as a person would choose a limit. */
    private static long roundedUp(long nanos) {
        return new BigDecimal(Math.max(1, nanos))
                .round(new MathContext(1, RoundingMode.CEILING))
                .longValue();
    }
}
