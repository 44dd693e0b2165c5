package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.OddRun;
import offbox.analysis.diff.stats.RunCounts;
import offbox.analysis.diff.stats.RunJudge;
import offbox.analysis.diff.stats.SampleJudge;
import offbox.analysis.diff.stats.Sampling;
import offbox.analysis.diff.stats.Scale;
import offbox.analysis.diff.stats.Tally;
import offbox.analysis.diff.stats.Timing;
import offbox.analysis.diff.stats.TimingJudge;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import org.jspecify.annotations.Nullable;

/**
 * The verdicts on the functions and paths of a merged tree. Which test gives them depends on the cost and on how many
 * runs there are.
 */
final class Judgement {
    /** A few idle waits raise the mean duration far above that of the next call that might have come. */
    private static final double LONGEST_TYPICAL_CALL = 1e6;

    private final MergedTree tree;
    private final RunCounts runs;
    private final Sampling sampling;
    private final boolean totalsOnly;
    private final List<Tally> ownSums;
    private final List<double[]> ownByRun;
    /** The factor that is known beforehand. */
    private final Scale given;
    /** One of these two judges, or with neither the durations of single calls do. */
    private final @Nullable RunJudge runJudge;

    private final @Nullable SampleJudge sampleJudge;

    /** For each of {@link MergedTree#functions()}. */
    final List<Change> own = new ArrayList<>();

    final List<Change> totals = new ArrayList<>();

    Judgement(MergedTree tree, Normalization normalization, Extents extents) {
        this.tree = tree;
        runs = tree.runCounts();
        CostKind cost = tree.of(Side.AFTER).measure().cost();
        totalsOnly = cost.ofIntervals();
        sampling = sampling(cost.hasDurations());
        ownSums = tree.ownByFunction(tree::costsIn, Tally::new);
        ownByRun = runs.showVariation() ? tree.ownByFunctionAndRun() : List.of();
        given = extents.differ()
                ? Scale.ofExtents(extents.after() / extents.before())
                : Scale.one(totalsOnly ? Scale.Basis.DURATIONS : Scale.Basis.ABSOLUTE);
        boolean normalizes = !totalsOnly && (!extents.differ() || normalization == Normalization.SHARE);
        if (runs.showVariation()) {
            sampleJudge = null;
            runJudge = normalizes
                    ? RunJudge.normalized(runs, sampling, ownByRun, tree.totalByRun(CallTree.ROOT), normalization)
                    : fixedRunJudge();
        } else {
            runJudge = null;
            sampleJudge = normalizes
                    ? new SampleJudge(ownSums, sampling, normalization)
                    : extents.differ() ? new SampleJudge(sampling, given) : null;
        }
        judgeFunctions();
    }

    Scale scale() {
        return runJudge != null ? runJudge.scale() : sampleJudge != null ? sampleJudge.scale() : given;
    }

    /** The whole cost, with no common factor taken out. */
    Change whole() {
        Tally all = new Tally();
        for (int node : tree.nodes()) {
            all.add(tree.costsIn(node));
        }
        if (runJudge != null) {
            return fixedRunJudge()
                    .judge(List.of(all), item -> tree.totalByRun(CallTree.ROOT))
                    .get(0);
        }
        return sampleJudge != null
                ? new SampleJudge(sampling, given).judge(List.of(all)).get(0)
                : TimingJudge.judge(tree.totalByNode(tree::timingIn).subList(0, 1))
                        .get(0);
    }

    List<OddRun> oddRuns() {
        return runs.showVariation() ? OddRun.among(runs, ownByRun, tree.totalByRun(CallTree.ROOT)) : List.of();
    }

    /** The totals of {@link MergedTree#nodes()}, of this tree or of its reverse. They are a family of their own. */
    List<Change> paths(MergedTree judged) {
        return runJudge == null && sampleJudge == null
                ? TimingJudge.judge(judged.totalByNode(judged::timingIn))
                : judge(judged.totalByNode(judged::costsIn), place -> judged.totalByRun(judged.nodes()[place]));
    }

    /** Own costs and totals are one family, so that the chance of a false verdict holds for the whole table. */
    private void judgeFunctions() {
        int functions = ownSums.size();
        List<Change> changes;
        int[] ownPlaces = new int[functions];
        if (runJudge == null && sampleJudge == null) {
            changes = TimingJudge.judge(tree.totalByFunction(tree.totalByNode(tree::timingIn), Timing::new));
        } else {
            List<Tally> family = tree.totalByFunction(tree.totalByNode(tree::costsIn), Tally::new);
            List<double[]> byRun = runs.showVariation() ? tree.totalByFunctionAndRun() : new ArrayList<>();
            for (int place = 0; place < functions && !totalsOnly; place++) {
                Tally sums = ownSums.get(place);
                boolean callsNothing = sums.before == family.get(place).before && sums.after == family.get(place).after;
                ownPlaces[place] = callsNothing ? place : family.size();
                if (!callsNothing) {
                    family.add(sums);
                    if (runs.showVariation()) {
                        byRun.add(ownByRun.get(place));
                    }
                }
            }
            changes = judge(family, byRun::get);
        }
        totals.addAll(changes.subList(0, functions));
        for (int place = 0; place < functions; place++) {
            Tally sums = ownSums.get(place);
            own.add(
                    totalsOnly
                            ? Change.unjudged(
                                    (double) sums.before / runs.before(),
                                    (double) sums.after / runs.after(),
                                    scale().factor())
                            : changes.get(ownPlaces[place]));
        }
    }

    private List<Change> judge(List<Tally> family, IntFunction<double[]> byRun) {
        return runJudge != null
                ? runJudge.judge(family, byRun)
                : Objects.requireNonNull(sampleJudge).judge(family);
    }

    private RunJudge fixedRunJudge() {
        boolean durations = tree.of(Side.AFTER).measure().cost().hasDurations();
        return RunJudge.fixed(runs, sampling, durations, tree.totalByRun(CallTree.ROOT), given);
    }

    private Sampling sampling(boolean durations) {
        double[] totalByRun = tree.totalByRun(CallTree.ROOT);
        long[] sums = new long[2];
        for (int run = 0; run < totalByRun.length; run++) {
            sums[runs.sideOf(run).ordinal()] += (long) totalByRun[run];
        }
        Sampling typical = Sampling.of(
                sums[0],
                tree.costs(Side.BEFORE).rowCount(),
                sums[1],
                tree.costs(Side.AFTER).rowCount());
        return durations
                ? new Sampling(
                        Math.min(LONGEST_TYPICAL_CALL, typical.periodBefore()),
                        Math.min(LONGEST_TYPICAL_CALL, typical.periodAfter()))
                : typical;
    }
}
