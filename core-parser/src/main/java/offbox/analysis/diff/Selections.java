package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.runs.RecordedRows;
import offbox.analysis.diff.runs.SideRows;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Side;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedRows;
import offbox.diagnostics.Diagnostic;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * The rows of both sides, ready to be paired.
 *
 * @param queries those whose rows together make up a side
 * @param names of each side's runs; empty for a side that is given as one profile
 * @param notes what there is to say about getting them
 */
record Selections(
        SideRows before,
        SideRows after,
        Extents extents,
        Map<Side, List<Query>> queries,
        Map<Side, List<String>> names,
        List<Diagnostic> notes) {
    SideRows of(Side side) {
        return side.of(before, after);
    }

    boolean areOfOneRecording() {
        return before.profile().equals(after.profile());
    }

    /** A query without what only shapes its stacks, which is done once they are paired. */
    static Query forRows(Query query, Shape shape) {
        return query.withShape(Shape.DEFAULT.withInlined(shape.inlined()));
    }

    /** Of two profiles at hand, or two parts of one. The queries must be {@link #forRows}. */
    static Selections of(Analyzer before, Query beforeQuery, Analyzer after, Query afterQuery) {
        CommonMeasures.Pair costs =
                new CommonMeasures(before.measures(), after.measures()).resolve(beforeQuery, afterQuery);
        boolean oneRecording = before.profile().equals(after.profile());
        List<Query> first = parts(beforeQuery.withMeasure(costs.before()), oneRecording ? afterQuery : null);
        List<Query> second = parts(afterQuery.withMeasure(costs.after()), oneRecording ? beforeQuery : null);
        TimeRange beforeTime = beforeQuery.filter().time();
        TimeRange afterTime = afterQuery.filter().time();
        Extents extents = oneRecording ? perInterval(before, beforeQuery, afterQuery) : Extents.EQUAL;
        if (!extents.differ() && (oneRecording || Extents.areTwoRanges(beforeTime, afterTime))) {
            extents = Extents.inSeconds(nanos(first, before.profile()), nanos(second, after.profile()));
        }
        List<Diagnostic> notes = new ArrayList<>();
        if (first.size() > 1 || second.size() > 1) {
            notes.add(ComparisonNotes.aboutTheRest(first.size() > 1 ? Side.BEFORE : Side.AFTER));
        }
        return new Selections(
                rows(before, first),
                rows(after, second),
                extents,
                Map.of(Side.BEFORE, first, Side.AFTER, second),
                Map.of(),
                notes);
    }

    /** If the other side is a stretch of this one, this side is what lies around it, so that nothing is on both. */
    private static List<Query> parts(Query query, @Nullable Query other) {
        if (other == null) {
            return List.of(query);
        }
        TimeRange own = query.filter().time();
        TimeRange inner = other.filter().time();
        boolean encloses = !own.equals(inner)
                && own.fromNanos() <= inner.fromNanos()
                && inner.toNanos() <= own.toNanos()
                && inner.toNanos() > 0;
        return encloses && query.filter().withTime(inner).equals(other.filter())
                ? List.of(
                        query.withTime(new TimeRange(own.fromNanos(), inner.fromNanos())),
                        query.withTime(new TimeRange(inner.toNanos(), own.toNanos())))
                : List.of(query);
    }

    /** Ten slow spans and a thousand typical ones can only be compared span for span. */
    private static Extents perInterval(Analyzer recording, Query before, Query after) {
        for (IntervalKind kind : IntervalKind.values()) {
            if (!before.filter().duration(kind).equals(after.filter().duration(kind))) {
                int first = recording.intervals(before, kind).size();
                int second = recording.intervals(after, kind).size();
                return first > 0 && second > 0 ? new Extents(first, second, kind.noun()) : Extents.EQUAL;
            }
        }
        return Extents.EQUAL;
    }

    private static double nanos(List<Query> parts, Profile profile) {
        double sum = 0;
        for (Query part : parts) {
            sum += (double) Extents.lengthOf(part.filter().time(), profile);
        }
        return sum;
    }

    private static SideRows rows(Analyzer analyzer, List<Query> parts) {
        List<SelectedRows> rows = new ArrayList<>();
        for (Query part : parts) {
            rows.add(analyzer.rows(part));
        }
        return new RecordedRows(rows);
    }
}
