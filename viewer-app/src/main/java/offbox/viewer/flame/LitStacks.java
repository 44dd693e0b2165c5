package offbox.viewer.flame;

import java.util.BitSet;
import java.util.function.IntPredicate;
import offbox.analysis.Analysis;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import org.jspecify.annotations.Nullable;

/** The nodes that the rows of one moment pass through. */
record LitStacks(@Nullable CallTree tree, IntPredicate nodes, BitSet functions) {
    static final LitStacks NONE = new LitStacks(null, node -> false, new BitSet());
    /** Only the moment's filter counts, so that its rows are sure to have nodes in the analysis's tree. */
    static LitStacks of(Analysis analysis, Query moment) {
        SelectedRows rows = analysis.analyzer()
                .rows(analysis.query().withMeasure(analysis.measure()).withFilter(moment.filter()));
        TopDownTree unsplit = analysis.byFunction();
        BitSet seen = new BitSet();
        BitSet functions = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            for (int node = unsplit.nodeOf(rows, row);
                    node > CallTree.ROOT && !seen.get(node);
                    node = unsplit.parent(node)) {
                seen.set(node);
                functions.set(unsplit.function(node));
            }
        }
        CallTree tree = analysis.topDown();
        return new LitStacks(tree, tree.equals(unsplit) ? seen::get : tree.nodesOf(rows), functions);
    }
    /** A bottom-up tree has other nodes, so there the functions light up. */
    boolean contains(CallTree shown, int node) {
        if (shown.isTopDown()) {
            return shown.equals(tree) && nodes.test(node);
        }
        return shown.function(node) != FunctionTable.NONE && functions.get(shown.function(node));
    }
}
