package offbox.analysis.diff;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.CallTree;
import offbox.analysis.FunctionTable;
import offbox.analysis.Measure;
import offbox.analysis.TopDownTree;
import offbox.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;

/** What changed between two selections of rows. {@link Comparer} makes one; any thread may read it. */
public final class Comparison {
    private final MergedTree tree;
    private final Normalization normalization;

    /** Null where durations are judged. */
    private final @Nullable SampleJudge judge;

    private final CutStacks cutStacks;
    private final List<FunctionChange> functions;
    private final List<Diagnostic> notes = new ArrayList<>();
    private @Nullable List<Change> paths;

    Comparison(MergedTree tree, Normalization normalization, List<Diagnostic> pairingNotes) {
        this.tree = tree;
        this.normalization = normalization;
        List<Change> changes;
        double[] impacts;
        if (PathCosts.judgesDurations(measure().cost())) {
            judge = null;
            cutStacks = new CutStacks(tree, 1);
            changes = TimingJudge.judge(tree.totalByFunction(tree.totalByNode(tree::timingIn), Timing::new));
            changes.replaceAll(cutStacks::excuseTotal);
            impacts = Blame.impacts(tree, changes);
        } else {
            List<Tally> own = tree.ownByFunction(tree::samplesIn, Tally::new);
            judge = new SampleJudge(own, sampling(), normalization);
            cutStacks = new CutStacks(tree, judge.scale().factor());
            changes = judge.judge(own);
            impacts = new double[changes.size()];
            for (int place = 0; place < impacts.length; place++) {
                impacts[place] = changes.get(place).delta();
            }
        }
        functions = table(changes, impacts);
        notes.addAll(pairingNotes);
        Notes.addAboutResult(notes, this, cutStacks);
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

    public boolean hasRows(int node) {
        return tree.hasRows(node);
    }

    /** The children that have rows on either side. */
    public int[] children(int node) {
        TopDownTree shape = tree.shape();
        int[] children = new int[4];
        int count = 0;
        for (int child = node + 1; child < shape.subtreeEnd(node); child = shape.subtreeEnd(child)) {
            if (hasRows(child)) {
                children = count == children.length ? Arrays.copyOf(children, count * 2) : children;
                children[count++] = child;
            }
        }
        return Arrays.copyOf(children, count);
    }

    /** The change of the total of a node that {@link #hasRows}. The first call judges all nodes, which takes time. */
    public Change path(int node) {
        return paths().get(Arrays.binarySearch(tree.nodes(), node));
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

    private synchronized List<Change> paths() {
        if (paths == null) {
            List<Change> changes = judge == null
                    ? TimingJudge.judge(tree.totalByNode(tree::timingIn))
                    : judge.judge(tree.totalByNode(tree::samplesIn));
            for (int place = 0; place < changes.size(); place++) {
                changes.set(place, cutStacks.excusePath(tree.nodes()[place], changes.get(place)));
            }
            paths = changes;
        }
        return paths;
    }

    private Sampling sampling() {
        return Sampling.of(
                total(Side.BEFORE),
                tree.costs(Side.BEFORE).samples(),
                total(Side.AFTER),
                tree.costs(Side.AFTER).samples());
    }

    private List<FunctionChange> table(List<Change> changes, double[] impacts) {
        FunctionTable names = tree.shape().functions();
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
