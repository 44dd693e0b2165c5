package offbox.analysis.diff;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;

/** The change in the total of every call path. A node has the same id in the trees of both sides. */
public final class PathChanges {
    private final MergedTree tree;

    /** In the order of {@link MergedTree#nodes()}. */
    private final List<Change> changes;

    private PathChanges(MergedTree tree, List<Change> changes) {
        this.tree = tree;
        this.changes = changes;
    }

    /**
     * Paths and functions are judged as two families. So that one number has one verdict, a path whose costs are those of
     * its function takes the table's, and hands it on to the callers and callees that have the same costs.
     */
    static PathChanges agreeingWith(List<FunctionChange> table, MergedTree tree, List<Change> changes) {
        Map<Function, FunctionChange> rows = new HashMap<>();
        table.forEach(row -> rows.put(row.function(), row));
        int[] nodes = tree.nodes();
        TopDownTree shape = tree.shape();
        // Each node's first ancestor with the same costs stands for the chain between them.
        int[] heads = new int[shape.size()];
        BitSet settled = new BitSet();
        for (int place = 0; place < nodes.length; place++) {
            int node = nodes[place];
            Change change = changes.get(place);
            boolean continues = place > 0 && change.hasCostsOf(changes.get(heads[shape.parent(node)]));
            heads[node] = continues ? heads[shape.parent(node)] : place;
            FunctionChange row = tree.isCall(node) ? rows.get(shape.functions().get(shape.function(node))) : null;
            Change known = row == null ? null : change.hasCostsOf(row.total()) ? row.total() : row.change();
            if (known != null && change.hasCostsOf(known) && !settled.get(heads[node])) {
                changes.set(heads[node], known);
                settled.set(heads[node]);
            }
        }
        for (int place = 0; place < nodes.length; place++) {
            if (settled.get(heads[nodes[place]])) {
                changes.set(place, changes.get(heads[nodes[place]]));
            }
        }
        return new PathChanges(tree, changes);
    }

    public TopDownTree tree(Side side) {
        return tree.of(side);
    }

    /** The costs of both sides added up: a tree that has every node of either. */
    public TopDownTree both() {
        TopDownTree shape = tree.shape();
        long[] selfs = new long[shape.size()];
        int[] counts = new int[shape.size()];
        for (int node : tree.nodes()) {
            for (Side side : Side.values()) {
                selfs[node] += tree(side).self(node);
                counts[node] += tree(side).selfCount(node);
            }
        }
        return shape.reweighted(tree(Side.AFTER).measure(), selfs, counts);
    }

    /** Of the root, or of a node that has rows on either side. */
    public Change of(int node) {
        return changes.get(Arrays.binarySearch(tree.nodes(), node));
    }

    /** The children that have rows on either side. */
    public int[] children(int node) {
        TopDownTree shape = tree.shape();
        IntArrayList children = new IntArrayList();
        for (int child = node + 1; child < shape.subtreeEnd(node); child = shape.subtreeEnd(child)) {
            if (tree.hasRows(child)) {
                children.add(child);
            }
        }
        return children.toIntArray();
    }

    /** The nodes below the root whose totals really changed, the largest change first. */
    public int[] changed() {
        IntArrayList changed = new IntArrayList();
        for (int place = 1; place < changes.size(); place++) {
            if (changes.get(place).verdict().changed()) {
                changed.add(tree.nodes()[place]);
            }
        }
        changed.sort((int one, int other) -> Double.compare(size(other), size(one)));
        return changed.toIntArray();
    }

    /** The node of a function whose total changed the most; the root if the function has none. */
    public int mostChanged(int function) {
        int found = CallTree.ROOT;
        for (int node : tree.nodes()) {
            if (tree.shape().function(node) == function && (found == CallTree.ROOT || size(node) > size(found))) {
                found = node;
            }
        }
        return found;
    }

    private double size(int node) {
        return Math.abs(of(node).delta());
    }
}
