package offbox.analysis.diff;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.diff.stats.OddRun;
import offbox.analysis.diff.stats.RunCounts;
import offbox.analysis.diff.stats.Scale;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Measure;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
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
    private final Selections sides;
    private final Normalization normalization;
    private final Amounts amounts;
    private final Judgement judgement;
    private final CutStackBias cutStacks;
    private final List<Change> totals = new ArrayList<>();
    private final List<FunctionChange> functions;
    private final Change whole;
    private final List<OddRun> oddRuns;
    private final List<Diagnostic> notes = new ArrayList<>();
    private final Map<Side, long[]> inlinedCosts = new EnumMap<>(Side.class);
    private @Nullable PathChanges paths;

    /** @param unit as in {@link Amounts} */
    Comparison(
            MergedTree tree,
            StackPairing pairing,
            Selections sides,
            long unit,
            Normalization normalization,
            MyCode myCode,
            List<Diagnostic> pairingNotes) {
        this.tree = tree;
        this.pairing = pairing;
        this.sides = sides;
        this.normalization = normalization;
        amounts = new Amounts(measure(), unit, sides.extents());
        judgement = new Judgement(tree, normalization, sides.extents());
        cutStacks = new CutStackBias(tree, scale().factor());
        for (int place = 0; place < judgement.totals.size(); place++) {
            // Cut stacks take nothing from a function that calls nothing.
            Change total = judgement.totals.get(place);
            totals.add(total.equals(judgement.own.get(place)) ? total : cutStacks.excuseTotal(total));
        }
        Blame blame = new Blame(tree, judgement.own, totals, scale().factor(), myCode);
        functions = FunctionRows.of(tree, judgement.own, totals, blame, judgesTotals());
        whole = judgement.whole();
        oddRuns = judgement.oddRuns();
        ComparisonNotes.addAboutRuns(notes, this, sides);
        notes.addAll(pairingNotes);
        ComparisonNotes.addAboutResult(notes, this, cutStacks);
        notes.addAll(sides.notes());
    }

    public Measure measure() {
        return tree.of(Side.AFTER).measure();
    }

    public Amounts amounts() {
        return amounts;
    }

    public Normalization normalization() {
        return normalization;
    }

    public Scale scale() {
        return judgement.scale();
    }

    /** Whether only totals have verdicts, as for system calls and waits. */
    public boolean judgesTotals() {
        return measure().cost().ofIntervals();
    }

    public RunCounts runs() {
        return tree.runCounts();
    }

    /** Empty for a side that was given as one profile. */
    public List<String> runNames(Side side) {
        return sides.names().getOrDefault(side, List.of());
    }

    public List<OddRun> oddRuns() {
        return oddRuns;
    }

    /** The queries, less their shape, whose rows together make up a side. */
    public List<Query> queries(Side side) {
        return sides.queries().getOrDefault(side, List.of());
    }

    /** Whether both sides are parts of the same recording. */
    public boolean isOfOneRecording() {
        return sides.areOfOneRecording();
    }

    /** How the recordings were made differently. Of many runs, the first speaks for its side. */
    public List<SetupDifference> setup() {
        return SetupDifference.between(sides.before().profile(), sides.after().profile());
    }

    /** The change of the whole cost, with no common factor taken out. */
    public Change whole() {
        return whole;
    }

    /** The whole cost of each run of a side, as it was measured. */
    public double[] wholeByRun(Side side) {
        return runs().part(tree.totalByRun(CallTree.ROOT), side);
    }

    /** Of many runs, the mean. */
    public long total(Side side) {
        return tree(side).total(CallTree.ROOT);
    }

    /** How many samples, calls or waits make up a side, or its mean run. */
    public long count(Side side) {
        return Math.round((double) tree.costs(side).rowCount() / runs().of(side));
    }

    /** Every function that is not inlined: first those that account for a real change, each with its callees. */
    public List<FunctionChange> functions() {
        return functions;
    }

    /** Null for a function that is only ever inlined. */
    public @Nullable FunctionChange row(int function) {
        return functions.stream()
                .filter(row -> row.id() == function)
                .findFirst()
                .orElse(null);
    }

    /** The functions that are really slower, by more than this share of the before side's total. */
    public List<FunctionChange> regressions(double share) {
        List<FunctionChange> found = new ArrayList<>(functions);
        found.removeIf(row -> !row.verdict().worse() || row.change().delta() <= share * whole.before());
        return found;
    }

    /**
     * Whether the whole program is surely slower by more than this share, though its functions may have moved alike.
     * Only several runs a side, from one machine, can tell that from a slow moment or a slow machine.
     */
    public boolean isSlowerAsAWhole(double share) {
        return Math.min(runs().before(), runs().after()) > 1
                && normalization != Normalization.SHARE
                && setup().stream().noneMatch(SetupDifference::isOfMachine)
                && whole.verdict().worse()
                && whole.interval().low() > 1 + share;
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

    /** A function's id in a side that was given as one profile; {@link FunctionTable#NONE} if that side lacks it. */
    public int ownFunction(Side side, int function) {
        return runNames(side).isEmpty() ? pairing.ownFunction(side, function) : FunctionTable.NONE;
    }

    /** What a side's own profiles call a function; null if they lack it. */
    public @Nullable FunctionRef ownName(Side side, int function) {
        int id = pairing.ownFunction(side, function);
        return id == FunctionTable.NONE
                ? null
                : new FunctionTable(sides.of(side).profile()).ref(id);
    }

    /** The part of a function's own cost that lies in what was inlined into it. */
    public synchronized long inlinedInto(Side side, int function) {
        return inlinedCosts.computeIfAbsent(side, tree::inlinedByFunction)[function];
    }

    /** The first call judges all paths, which takes time. */
    public synchronized PathChanges paths() {
        if (paths == null) {
            List<Change> changes = judgement.paths(tree);
            for (int place = 1; place < changes.size(); place++) {
                changes.set(place, cutStacks.excusePath(tree.nodes()[place], changes.get(place)));
            }
            paths = PathChanges.agreeingWith(functions, tree, changes);
        }
        return paths;
    }

    /** The paths from the functions that have cost of their own to their callers. They have their own ids. */
    public PathChanges bottomUpPaths() {
        MergedTree reversed = tree.reversed();
        List<Change> changes = judgement.paths(reversed);
        for (int place = 1; place < changes.size(); place++) {
            changes.set(
                    place, cutStacks.excuseReversedPath(reversed.shape(), reversed.nodes()[place], changes.get(place)));
        }
        return PathChanges.agreeingWith(functions, reversed, changes);
    }

    /** The calls or waits under a function, in all runs. It is empty for sampled costs. */
    public Latencies latencies(Side side, int function) {
        LongArrayList durations = new LongArrayList();
        for (int node : tree(side).outermost(FunctionTable.only(function))) {
            durations.addElements(
                    durations.size(),
                    tree.costs(side).durations(node, tree.shape().subtreeEnd(node)));
        }
        return new Latencies(durations.toLongArray());
    }

    MergedTree mergedTree() {
        return tree;
    }
}
