package offbox.analysis;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.TreeShapes.Grain;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.table.CostRow;
import offbox.analysis.table.FlatCosts;
import offbox.analysis.table.FrameKeys;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.CalleeTree;
import offbox.analysis.tree.CallerTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.GroupWalk;
import offbox.analysis.tree.SplitTree;
import offbox.analysis.tree.TopDownTree;
import offbox.analysis.tree.UnweightedTree;
import offbox.diagnostics.Progress;
import offbox.load.input.Workers;
import offbox.profile.Profile;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** The answer to one query. Each part is worked out when first asked for, on the thread that asks. It is
 * found again while anybody holds it, or the analyzer's budget has room for it. */
public final class Analysis {
    /** With more, summing the rows of each is worth a thread of its own while the tree is shaped. */
    private static final int MANY_STACKS = 1 << 18;

    private final Analyzer analyzer;
    private final Query query;
    private final Measure measure;

    Analysis(Analyzer analyzer, Query query, Measure measure) {
        this.analyzer = analyzer;
        this.query = query;
        this.measure = measure;
    }

    public Analyzer analyzer() {
        return analyzer;
    }

    public Profile profile() {
        return analyzer.profile();
    }

    public FunctionTable functions() {
        return analyzer.functions();
    }

    public Query query() {
        return query;
    }

    public Measure measure() {
        return measure;
    }

    public SelectedRows rows() {
        return analyzer.rememberedRows(query, measure);
    }

    /** The cost of all rows that pass: the 100 % of every percentage. */
    public long total() {
        return rows().totalWeight();
    }

    /** With the query's split. */
    public CallTree topDown() {
        return query.shape().split().isNone()
                ? byFunction()
                : split(Grain.FUNCTION, query.shape().split().dimensions());
    }

    /** The top-down tree without a split. */
    public TopDownTree byFunction() {
        return tree(Grain.FUNCTION);
    }

    /** All of the top-down tree, in which functions of the same short name are one, as in folded stacks. */
    public GroupWalk walkByName() {
        return walk(Grain.NAME, query.shape().split().dimensions());
    }

    /** A top-down tree without a split that has a node for each {@link CallTree#frame}, and so knows lines. */
    public TopDownTree topDownByFrame() {
        return tree(Grain.FRAME);
    }

    /** Under the root, the functions that have cost of their own; under each node, its callers. */
    public CallTree bottomUp() {
        return analyzer.bottomUpTrees.get(
                () -> topDown() instanceof SplitTree split
                        ? CallerTree.bottomUp(split)
                        : CallerTree.bottomUp(byFunction()),
                this);
    }

    /** The function is the root, and under each node are its callers. Of a recursion the outermost call counts. */
    public CallTree callers(int function) {
        return CallerTree.of(byFunction(), function);
    }

    /** The function is the root, and under each node is what it calls. */
    public CallTree callees(int function) {
        return new CalleeTree(byFunction(), function);
    }

    /**
     * Each function that calls this one directly, with the cost of the stacks that hold such a call. In a recursion one
     * stack counts for several callers.
     */
    public List<CostRow> directCallers(int function) {
        return FlatCosts.ofCalls(byFunction(), function, true);
    }

    /** As {@link #directCallers}, the other way. */
    public List<CostRow> directCallees(int function) {
        return FlatCosts.ofCalls(byFunction(), function, false);
    }

    public List<CostRow> table(Dimension... dimensions) {
        return table(List.of(dimensions));
    }

    /** A row for each combination of these dimensions that occurs, from the highest self cost down. */
    public List<CostRow> table(List<Dimension> dimensions) {
        return analyzer.tables.get(() -> sum(dimensions), this, List.copyOf(dimensions));
    }

    /** A function's row in the table by {@link Dimension#SYMBOL}, or null if no stack passes through it. */
    public @Nullable CostRow costOf(int function) {
        List<CostRow> own = FlatCosts.ofFunction(byFunction(), functionKeys(), function);
        return own.isEmpty() ? null : own.get(0);
    }

    /** The first rows of the table by {@link Dimension#SYMBOL}, as far as they have a self cost. */
    public List<CostRow> hottest(int count) {
        return FlatCosts.hottest(byFunction(), functionKeys(), count);
    }

    /** A function's cost per source line, from the highest self cost down. */
    public List<CostRow> linesOf(int function) {
        FrameKeys keys = analyzer.shapes.frameKeys(Grain.FRAME, List.of(Dimension.SYMBOL, Dimension.SRCLINE));
        return FlatCosts.ofFunction(topDownByFrame(), keys, function);
    }

    public FunctionSearch.Matches search(FunctionSearch search) {
        return search.in(byFunction());
    }

    private FrameKeys functionKeys() {
        return analyzer.shapes.frameKeys(Grain.FUNCTION, List.of(Dimension.SYMBOL));
    }

    private List<CostRow> sum(List<Dimension> dimensions) {
        List<Dimension> ofFrames = new ArrayList<>();
        List<Dimension> ofRows = new ArrayList<>();
        Grain grain = Grain.FUNCTION;
        for (Dimension dimension : dimensions) {
            (dimension.ofFrames() ? ofFrames : ofRows).add(dimension);
            grain = dimension.ofSource() ? Grain.FRAME : grain;
        }
        FrameKeys keys = ofFrames.isEmpty() ? null : analyzer.shapes.frameKeys(grain, ofFrames);
        return keys == null
                ? FlatCosts.ofGroups(ofRows, rows())
                : ofRows.isEmpty() ? FlatCosts.of(tree(grain), keys) : FlatCosts.of(walk(grain, ofRows), keys);
    }

    private GroupWalk walk(Grain grain, List<Dimension> groups) {
        return groups.isEmpty() ? new GroupWalk(tree(grain)) : new GroupWalk(split(grain, groups));
    }

    private TopDownTree tree(Grain grain) {
        return analyzer.trees.get(
                () -> newTree(grain),
                grain,
                measure,
                query.filter(),
                query.shape().withSplit(Split.NONE));
    }

    @SuppressWarnings("ReferenceEquality") // the analyzer has only one object for all rows of a cost
    private TopDownTree newTree(Grain grain) {
        SelectedRows rows = rows();
        SelectedRows.Rest rest = rows.rest();
        if (rest != null) {
            Analysis unfiltered = new Analysis(analyzer, query.withFilter(Filter.NONE), measure);
            if (unfiltered.rows() == rest.whole()) {
                return unfiltered.tree(grain).of(rest);
            }
        }
        Lazy<UnweightedTree> shape = new Lazy<>(() -> analyzer.shapes.tree(query.shape(), grain));
        if (profile().stacks().size() > MANY_STACKS
                && TopDownTree.sumsByStack(rows)
                && rows == analyzer.selectable(measure)) {
            new Workers(2, Progress.NONE).runBoth(shape::get, rows::byStack);
        }
        return TopDownTree.of(shape.get(), rows);
    }

    private SplitTree split(Grain grain, List<Dimension> groups) {
        return analyzer.splitTrees.get(
                () -> new SplitTree(
                        analyzer.shapes.split(
                                query.shape(), grain, groups, measure, () -> analyzer.selectable(measure)),
                        rows()),
                this,
                grain,
                groups);
    }
}
