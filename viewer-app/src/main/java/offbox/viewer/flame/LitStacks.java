package offbox.viewer.flame;

import java.util.BitSet;
import offbox.analysis.Analysis;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import org.jspecify.annotations.Nullable;

/** The nodes that the rows of one moment pass through. */
record LitStacks(@Nullable TopDownTree tree, BitSet nodes, BitSet functions) {
    static final LitStacks NONE = new LitStacks(null, new BitSet(), new BitSet());

    /** Only the moment's filter counts, so that its rows are sure to have nodes in the analysis's tree. */
    static LitStacks of(Analysis analysis, Query moment) {
        TopDownTree tree = analysis.topDown();
        SelectedRows rows = analysis.analyzer()
                .rows(analysis.query().withMeasure(analysis.measure()).withFilter(moment.filter()));
        BitSet nodes = new BitSet();
        BitSet functions = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            for (int node = tree.nodeOf(rows, row);
                    node > CallTree.ROOT && !nodes.get(node);
                    node = tree.parent(node)) {
                nodes.set(node);
                if (tree.function(node) != FunctionTable.NONE) {
                    functions.set(tree.function(node));
                }
            }
        }
        return new LitStacks(tree, nodes, functions);
    }

    /** A bottom-up tree has other nodes, so there the functions light up. */
    boolean contains(CallTree shown, int node) {
        if (shown instanceof TopDownTree) {
            return shown.equals(tree) && nodes.get(node);
        }
        return shown.function(node) != FunctionTable.NONE && functions.get(shown.function(node));
    }
}
