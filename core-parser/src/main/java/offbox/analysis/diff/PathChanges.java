package offbox.analysis.diff;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;

/** The change in the total of every call path. A node has the same id in the trees of both sides. */
public final class PathChanges {
    private final MergedTree tree;

    /** In the order of {@link MergedTree#nodes()}. */
    private final List<Change> changes;

    PathChanges(MergedTree tree, List<Change> changes) {
        this.tree = tree;
        this.changes = changes;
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
