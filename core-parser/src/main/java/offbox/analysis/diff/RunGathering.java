package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.runs.RecordedRows;
import offbox.analysis.diff.runs.Run;
import offbox.analysis.diff.runs.RunPool;
import offbox.analysis.diff.runs.SideRows;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/** Loads the runs of both sides one after another, and keeps of each only its sums. */
final class RunGathering {
    private final boolean keepsDurations;
    private final Progress progress;
    private final int runCount;
    private final List<Diagnostic> notes = new ArrayList<>();
    private int started;

    private RunGathering(int runCount, boolean keepsDurations, Progress progress) {
        this.runCount = runCount;
        this.keepsDurations = keepsDurations;
        this.progress = progress;
    }

    /** The queries must be {@link Selections#forRows}. */
    static Selections gather(
            List<Run> before,
            Query beforeQuery,
            List<Run> after,
            Query afterQuery,
            boolean keepsDurations,
            Progress progress) {
        RunGathering gathering = new RunGathering(before.size() + after.size(), keepsDurations, progress);
        Pooling first = gathering.new Pooling(Side.BEFORE, before, beforeQuery);
        Pooling second = gathering.new Pooling(Side.AFTER, after, afterQuery);
        RunPool.Builder[] pools = start(first, second);
        RunPool beforePool = first.finish(pools[0]);
        RunPool afterPool = second.finish(pools[1]);
        Extents extents = Extents.areTwoRanges(
                        beforeQuery.filter().time(), afterQuery.filter().time())
                ? Extents.inSeconds(first.nanos / beforePool.runs(), second.nanos / afterPool.runs())
                : Extents.EQUAL;
        Map<Side, List<Query>> queries = Map.of(
                Side.BEFORE,
                List.of(beforeQuery.withMeasure(beforePool.measure())),
                Side.AFTER,
                List.of(afterQuery.withMeasure(afterPool.measure())));
        return new Selections(
                beforePool,
                afterPool,
                extents,
                queries,
                Map.of(Side.BEFORE, first.names, Side.AFTER, second.names),
                gathering.notes);
    }

    /** The first runs of both sides settle what the cost is. */
    private static RunPool.Builder[] start(Pooling before, Pooling after) {
        Analyzer first = before.first();
        Analyzer second = after.first();
        CommonMeasures.Pair costs =
                new CommonMeasures(first.measures(), second.measures()).resolve(before.query, after.query);
        return new RunPool.Builder[] {before.start(first, costs.before()), after.start(second, costs.after())};
    }

    private final class Pooling {
        final Side side;
        final Iterator<Run> waiting;
        final boolean alone;
        final Query query;
        final List<String> names = new ArrayList<>();
        final Set<Diagnostic.Topic> told = EnumSet.noneOf(Diagnostic.Topic.class);

        @Nullable
        Measure measure;

        @Nullable
        String lastProblem;

        double nanos;

        Pooling(Side side, List<Run> runs, Query query) {
            this.side = side;
            this.query = query;
            waiting = runs.iterator();
            alone = runs.size() == 1;
        }

        Analyzer first() {
            Analyzer run = next();
            if (run == null) {
                throw new InputException("The " + side.label() + " side has no run that can be read. " + lastProblem);
            }
            return run;
        }

        RunPool.Builder start(Analyzer first, Measure chosen) {
            measure = chosen;
            return new RunPool.Builder(rows(first, chosen), keepsDurations);
        }

        RunPool finish(RunPool.Builder pool) {
            while (addNextTo(pool)) {
                Cancellation.checkAt(0);
            }
            return pool.build();
        }

        private boolean addNextTo(RunPool.Builder pool) {
            Analyzer run = next();
            if (run == null) {
                return false;
            }
            Measure wanted = Objects.requireNonNull(measure);
            Measure own = CommonMeasures.counterpart(wanted, run.measures());
            if (own == null) {
                throw new InputException(names.get(names.size() - 1) + " has no " + wanted.label() + ", which "
                        + names.get(0) + " measures. Record all runs of the " + side.label()
                        + " side alike, or take it out of their folder.");
            }
            pool.add(rows(run, own));
            return true;
        }

        private SideRows rows(Analyzer run, Measure chosen) {
            nanos += (double) Extents.lengthOf(query.filter().time(), run.profile());
            // Runs of one program have the same flaws, so each topic is told of once.
            Set<Diagnostic.Topic> earlier = Set.copyOf(told);
            for (Diagnostic flaw : Flaws.of(run.profile(), chosen)) {
                boolean damage =
                        flaw.topic() == Diagnostic.Topic.RECORDING && flaw.severity() == Diagnostic.Severity.WARNING;
                if (flaw.isNotable() && (damage || !earlier.contains(flaw.topic()))) {
                    notes.add(side.attribute(alone ? flaw : flaw.after(names.get(names.size() - 1) + ": ")));
                    told.add(flaw.topic());
                }
            }
            return new RecordedRows(List.of(run.rows(query.withMeasure(chosen))));
        }

        /** A stray file or a failed run in a folder should not cost the others. */
        private @Nullable Analyzer next() {
            while (waiting.hasNext()) {
                Run run = waiting.next();
                progress.report("Loading run " + (started + 1) + " of " + runCount, (double) started / runCount);
                started++;
                try {
                    Analyzer loaded = run.loader().get().ableTo(query);
                    if (!alone
                            && loaded.profile().samples().size() == 0
                            && loaded.profile().intervals().isEmpty()) {
                        throw new InputException("It has no samples.");
                    }
                    names.add(run.name());
                    return loaded;
                } catch (InputException problem) {
                    if (alone) {
                        throw problem;
                    }
                    lastProblem = problem.getMessage();
                    notes.add(ComparisonNotes.aboutLeftOut(side, run.name(), String.valueOf(lastProblem)));
                }
            }
            return null;
        }
    }
}
