package offbox.viewer.tree;

import java.util.List;
import offbox.analysis.counters.Reading;
import offbox.analysis.query.Measure;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;

/** A node of a call tree as a row of its table.
 *
 * @param level how far it is indented, which in a chain is less than its depth
 * @param chained it is the only child of the row above
 * @param twins the same node in each of {@link Trees#others}, or {@link CallTree#NONE}
 */
public record TreeRow<T extends Trees>(T trees, int node, int level, boolean chained, boolean open, List<Integer> twins)
        implements CostLine {
    public CallTree tree() {
        return trees.main();
    }

    @Override
    public FunctionTable functions() {
        return tree().functions();
    }

    @Override
    public Measure measure() {
        return tree().measure();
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
    public Reading reading(int measure) {
        return Reading.of(trees.others().get(measure), twins.get(measure));
    }
}
