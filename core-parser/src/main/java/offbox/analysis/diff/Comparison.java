package offbox.analysis.diff;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.SampleJudge;
import offbox.analysis.diff.stats.Sampling;
import offbox.analysis.diff.stats.Scale;
import offbox.analysis.diff.stats.Tally;
import offbox.analysis.diff.stats.Timing;
import offbox.analysis.diff.stats.TimingJudge;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;

/** What changed between two selections of rows. {@link Comparer} makes one; any thread may read it. */
public final class Comparison {
    private final MergedTree tree;
    private final StackPairing pairing;
    private final Normalization normalization;

    /** Null where durations are judged. */
    private final @Nullable SampleJudge judge;

    private final CutStackBias cutStacks;
    private final List<FunctionChange> functions;
    private final List<Diagnostic> notes = new ArrayList<>();
    private @Nullable PathChanges paths;

    Comparison(MergedTree tree, StackPairing pairing, Normalization normalization, List<Diagnostic> pairingNotes) {
        this.tree = tree;
        this.pairing = pairing;
        this.normalization = normalization;
        List<Change> changes;
        double[] impacts;
        if (measure().cost().ofIntervals()) {
            judge = null;
            cutStacks = new CutStackBias(tree, 1);
            changes = TimingJudge.judge(tree.totalByFunction(tree.totalByNode(tree::timingIn), Timing::new));
            changes.replaceAll(cutStacks::excuseTotal);
            impacts = Blame.impacts(tree, changes);
        } else {
            List<Tally> own = tree.ownByFunction(tree::samplesIn, Tally::new);
            judge = new SampleJudge(own, sampling(), normalization);
            cutStacks = new CutStackBias(tree, judge.scale().factor());
            changes = judge.judge(own);
            impacts = new double[changes.size()];
            for (int place = 0; place < impacts.length; place++) {
                impacts[place] = changes.get(place).delta();
            }
        }
        functions = table(changes, impacts);
        notes.addAll(pairingNotes);
        ComparisonNotes.addAboutResult(notes, this, cutStacks);
    }

    public Measure measure() {
        return tree.of(Side.AFTER).measure();
    }

    public Normalization normalization() {
        return normalization;
    }

    public Scale scale() {
        return judge == null ? Scale.one(Scale.Basis.DURATIONS) : judge.scale();
    }

    /** Whether verdicts are about totals, as for system calls and waits, and not about own costs. */
    public boolean judgesTotals() {
        return judge == null;
    }

    public long total(Side side) {
        return tree(side).total(CallTree.ROOT);
    }

    /** How many samples, calls or waits make up a side. */
    public long count(Side side) {
        return judge == null
                ? tree(side).totalCount(CallTree.ROOT)
                : tree.costs(side).samples();
    }

    /** Every function that is not inlined: first those that account for a real change, the largest first. */
    public List<FunctionChange> functions() {
        return functions;
    }

    /** The functions that are really slower, by more than this share of the before side's total. */
    public List<FunctionChange> regressions(double share) {
        List<FunctionChange> found = new ArrayList<>(functions);
        found.removeIf(row -> !row.verdict().worse() || row.change().delta() <= share * (double) total(Side.BEFORE));
        return found;
    }

    /** What limits this comparison. */
    public List<Diagnostic> notes() {
        return List.copyOf(notes);
    }

    /** The trees of the two sides differ only in their weights: a node or function has the same id in both. */
    public TopDownTree tree(Side side) {
        return tree.of(side);
    }

    /** What the function ids of the rows and of both trees mean. */
    public FunctionTable functionTable() {
        return tree.shape().functions();
    }

    /** A function's id in the profile of one side; {@link FunctionTable#NONE} if that side lacks it. */
    public int ownFunction(Side side, int function) {
        return pairing.ownFunction(side, function);
    }

    /** The first call judges all paths, which takes time. */
    public synchronized PathChanges paths() {
        if (paths == null) {
            List<Change> changes = judgePaths(tree);
            for (int place = 1; place < changes.size(); place++) {
                changes.set(place, cutStacks.excusePath(tree.nodes()[place], changes.get(place)));
            }
            paths = new PathChanges(tree, changes);
        }
        return paths;
    }

    /** The paths from the functions that have cost of their own to their callers. They have their own ids. */
    public PathChanges bottomUpPaths() {
        MergedTree reversed = tree.reversed();
        List<Change> changes = judgePaths(reversed);
        for (int place = 1; place < changes.size(); place++) {
            changes.set(
                    place, cutStacks.excuseReversedPath(reversed.shape(), reversed.nodes()[place], changes.get(place)));
        }
        return new PathChanges(reversed, changes);
    }

    /** The calls or waits under a function. It is empty for sampled costs. */
    public Latencies latencies(Side side, int function) {
        BitSet wanted = new BitSet();
        wanted.set(function);
        LongArrayList durations = new LongArrayList();
        for (int node : tree(side).outermost(wanted)) {
            durations.addElements(
                    durations.size(),
                    tree.costs(side).durations(node, tree.shape().subtreeEnd(node)));
        }
        return new Latencies(durations.toLongArray());
    }

    MergedTree mergedTree() {
        return tree;
    }

    private List<Change> judgePaths(MergedTree judged) {
        return judge == null
                ? TimingJudge.judge(judged.totalByNode(judged::timingIn))
                : judge.judge(judged.totalByNode(judged::samplesIn));
    }

    private Sampling sampling() {
        return Sampling.of(
                total(Side.BEFORE),
                tree.costs(Side.BEFORE).samples(),
                total(Side.AFTER),
                tree.costs(Side.AFTER).samples());
    }

    private List<FunctionChange> table(List<Change> changes, double[] impacts) {
        FunctionTable names = functionTable();
        List<Tally> own = tree.ownByFunction(tree::costsIn, Tally::new);
        List<Tally> totals = tree.totalByFunction(tree.totalByNode(tree::costsIn), Tally::new);
        List<FunctionChange> rows = new ArrayList<>(changes.size());
        for (int place = 0; place < changes.size(); place++) {
            int id = tree.functions()[place];
            rows.add(new FunctionChange(
                    id,
                    names.get(id),
                    names.binary(id),
                    own.get(place).before,
                    own.get(place).after,
                    totals.get(place).before,
                    totals.get(place).after,
                    changes.get(place),
                    impacts[place]));
        }
        rows.sort(Comparison::byImpact);
        return List.copyOf(rows);
    }

    private static int byImpact(FunctionChange one, FunctionChange other) {
        int order = Boolean.compare(other.verdict().changed(), one.verdict().changed());
        if (order == 0) {
            order = Double.compare(Math.abs(other.impact()), Math.abs(one.impact()));
        }
        if (order == 0) {
            order = Double.compare(
                    Math.abs(other.change().delta()), Math.abs(one.change().delta()));
        }
        if (order == 0) {
            order = one.name().compareTo(other.name());
        }
        return order != 0 ? order : one.binaryName().compareTo(other.binaryName());
    }
}
