package offbox.analysis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.Analyzer.Grain;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.rows.Memo;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.table.CostRow;
import offbox.analysis.table.FlatCosts;
import offbox.analysis.table.FrameKeys;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.LazyTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Profile;
import org.jspecify.annotations.Nullable;

/** The answer to one query. Each part is worked out when first asked for, on the thread that asks, and then kept. */
public final class Analysis {
    private final Analyzer analyzer;
    private final Query query;
    private final Measure measure;
    private final Memo<SelectedRows> rows = new Memo<>(1);
    private final Memo<TopDownTree> trees = new Memo<>(4);
    private final Memo<List<Analysis>> others = new Memo<>(1);
    private final Memo<CallTree> inverted = new Memo<>(1);
    private final Memo<List<CostRow>> tables = new Memo<>(8);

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
        synchronized (rows) {
            SelectedRows known = rows.get(Memo.key());
            return known != null ? known : rows.put(Memo.key(), analyzer.select(query, measure));
        }
    }

    /** The cost of all rows that pass: the 100 % of every percentage. */
    public long total() {
        return rows().totalWeight();
    }

    public TopDownTree topDown() {
        return tree(Grain.FUNCTION, query.shape().split().dimensions());
    }

    /** A top-down tree in which functions of the same short name are one, as in folded stacks. */
    public TopDownTree topDownByName() {
        return tree(Grain.NAME, query.shape().split().dimensions());
    }

    /** A top-down tree without a split that has a node for each {@link CallTree#frame}, and so knows lines. */
    public TopDownTree topDownByFrame() {
        return tree(Grain.FRAME, List.of());
    }

    /** Under the root, the functions that have cost of their own; under each node, its callers. */
    public CallTree bottomUp() {
        synchronized (inverted) {
            CallTree known = inverted.get(Memo.key());
            return known != null ? known : inverted.put(Memo.key(), LazyTree.bottomUp(topDown()));
        }
    }

    /** The function is the root, and under each node are its callers. Of a recursion the outermost call counts. */
    public CallTree callers(int function) {
        return LazyTree.around(tree(Grain.FUNCTION, List.of()), function, true);
    }

    /** The function is the root, and under each node is what it calls. */
    public CallTree callees(int function) {
        return LazyTree.around(tree(Grain.FUNCTION, List.of()), function, false);
    }

    /**
     * Each function that calls this one directly, with the cost of the stacks that hold such a call. In a recursion one
     * stack counts for several callers.
     */
    public List<CostRow> directCallers(int function) {
        return FlatCosts.ofCalls(tree(Grain.FUNCTION, List.of()), function, true);
    }

    /** As {@link #directCallers}, the other way. */
    public List<CostRow> directCallees(int function) {
        return FlatCosts.ofCalls(tree(Grain.FUNCTION, List.of()), function, false);
    }

    /** The same question about the periods of the other events, for a column each. */
    public List<Analysis> otherEvents() {
        synchronized (others) {
            List<Analysis> known = others.get(Memo.key());
            if (known != null) {
                return known;
            }
            List<Analysis> found = new ArrayList<>();
            for (Measure other : analyzer.measures().eventsBeside(measure)) {
                found.add(new Analysis(analyzer, query.withMeasure(other), other));
            }
            return others.put(Memo.key(), List.copyOf(found));
        }
    }

    public List<CostRow> table(Dimension... dimensions) {
        return table(List.of(dimensions));
    }

    /** A row for each combination of these dimensions that occurs, from the highest self cost down. */
    public List<CostRow> table(List<Dimension> dimensions) {
        synchronized (tables) {
            var key = Memo.key(List.copyOf(dimensions));
            List<CostRow> known = tables.get(key);
            return known != null ? known : tables.put(key, sum(dimensions));
        }
    }

    /** A function's row in the table by {@link Dimension#SYMBOL}, or null if no stack passes through it. */
    public @Nullable CostRow costOf(int function) {
        List<CostRow> own = FlatCosts.ofFunction(tree(Grain.FUNCTION, List.of()), functionKeys(), function);
        return own.isEmpty() ? null : own.get(0);
    }

    /** The first rows of the table by {@link Dimension#SYMBOL}, as far as they have a self cost. */
    public List<CostRow> hottest(int count) {
        return FlatCosts.hottest(tree(Grain.FUNCTION, List.of()), functionKeys(), count);
    }

    /** A function's cost per source line, from the highest self cost down. */
    public List<CostRow> linesOf(int function) {
        FrameKeys keys = analyzer.frameKeys(Grain.FRAME, List.of(Dimension.SYMBOL, Dimension.SRCLINE));
        return FlatCosts.ofFunction(topDownByFrame(), keys, function);
    }

    public FunctionSearch.Matches search(FunctionSearch search) {
        BitSet found = search.functionsIn(functions());
        TopDownTree tree = topDown();
        long weight = 0;
        for (int node : found.isEmpty() ? new int[0] : tree.outermost(found)) {
            weight += tree.total(node);
        }
        return new FunctionSearch.Matches(found, weight, tree.total(CallTree.ROOT));
    }

    private FrameKeys functionKeys() {
        return analyzer.frameKeys(Grain.FUNCTION, List.of(Dimension.SYMBOL));
    }

    private List<CostRow> sum(List<Dimension> dimensions) {
        List<Dimension> ofFrames = new ArrayList<>();
        List<Dimension> ofRows = new ArrayList<>();
        Grain grain = Grain.FUNCTION;
        for (Dimension dimension : dimensions) {
            (dimension.ofFrames() ? ofFrames : ofRows).add(dimension);
            grain = dimension.ofSource() ? Grain.FRAME : grain;
        }
        FrameKeys keys = ofFrames.isEmpty() ? null : analyzer.frameKeys(grain, ofFrames);
        return keys == null ? FlatCosts.ofGroups(ofRows, rows()) : FlatCosts.of(tree(grain, ofRows), keys);
    }

    private TopDownTree tree(Grain grain, List<Dimension> groups) {
        synchronized (trees) {
            var key = Memo.key(grain, groups);
            TopDownTree known = trees.get(key);
            return known != null
                    ? known
                    : trees.put(key, TopDownTree.of(analyzer.skeleton(query.shape(), grain, groups, measure), rows()));
        }
    }
}
