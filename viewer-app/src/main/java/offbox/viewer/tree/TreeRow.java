package offbox.viewer.tree;

import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.tree.CallTree;

/**
 * A node of a call tree as a row of its table.
 *
 * @param level how far it is indented, which in a chain is less than its depth
 * @param chained it is the only child of the row above
 * @param twins the same node in the tree of each other event, or {@link CallTree#NONE}
 */
record TreeRow(Trees trees, int node, int level, boolean chained, boolean open, List<Integer> twins)
        implements CostLine {
    /** The tree on show, and those of the other events. */
    record Trees(Analysis analysis, boolean bottomUp, CallTree main, List<CallTree> others) {
        static Trees of(Analysis analysis, boolean bottomUp) {
            List<CallTree> others = analysis.otherEvents().stream()
                    .map(other -> tree(other, bottomUp))
                    .toList();
            return new Trees(analysis, bottomUp, tree(analysis, bottomUp), others);
        }

        private static CallTree tree(Analysis analysis, boolean bottomUp) {
            return bottomUp ? analysis.bottomUp() : analysis.topDown();
        }
    }

    CallTree tree() {
        return trees.main();
    }

    @Override
    public Analysis analysis() {
        return trees.analysis();
    }

    @Override
    public int function() {
        return tree().function(node);
    }

    @Override
    public long self() {
        return tree().self(node);
    }

    @Override
    public long total() {
        return tree().total(node);
    }

    @Override
    public long whole() {
        return tree().total(CallTree.ROOT);
    }

    @Override
    public long otherTotal(int event) {
        return twins.get(event) == CallTree.NONE ? 0 : trees.others().get(event).total(twins.get(event));
    }
}
