package offbox.viewer.flame;

import java.util.Map;
import java.util.TreeMap;
import offbox.analysis.flame.FlameLayout;
import offbox.analysis.tree.CallTree;
import offbox.text.Units;

/**
 * The rows of start-up frames that are drawn as one.
 *
 * @param first the depth of the first hidden row
 * @param end the depth of the first row that shows again
 */
record Fold(int first, int end) {
    static final Fold NONE = new Fold(0, 0);

    private static final int FEWEST_ROWS = 4;
    /** The share of the cost whose trunks must reach through the fold. */
    private static final double SHARE = 0.9;

    /** The fold of the whole graph, unless that would hide the zoomed node: then that of the trunk above this node. */
    static Fold of(CallTree tree, int zoomed) {
        Fold whole = between(2, commonTrunkDepth(tree));
        int depth = tree.depth(zoomed);
        if (zoomed == CallTree.ROOT || (whole.rows() > 0 && depth >= whole.end)) {
            return whole;
        }
        return between(depth + 1, tree.depth(FlameLayout.trunkEnd(tree, zoomed)));
    }

    int rows() {
        return end - first;
    }

    boolean hides(int depth) {
        return depth >= first && depth < end;
    }

    /** The line on screen, counted from the root's, in which a row is drawn. */
    int line(int depth) {
        return rows() == 0 || depth < first ? depth : Math.max(first, depth - rows() + 1);
    }

    /** The first row that is drawn in a line. */
    int depth(int line) {
        return rows() == 0 || line <= first ? line : line + rows() - 1;
    }

    /** The rows that both hide. */
    Fold shared(Fold other) {
        return between(Math.max(first, other.first), Math.min(end, other.end));
    }

    private static Fold between(int first, int end) {
        return end - first >= FEWEST_ROWS ? new Fold(first, end) : NONE;
    }

    /** Threads start in different places, so each root has a trunk of its own. */
    private static int commonTrunkDepth(CallTree tree) {
        TreeMap<Integer, Long> costByDepth = new TreeMap<>();
        for (int root : tree.children(CallTree.ROOT)) {
            // Walking the trunks of slivers would expand much of a tree that is built on demand.
            if (tree.total(root) >= tree.total(CallTree.ROOT) / 1000) {
                costByDepth.merge(tree.depth(FlameLayout.trunkEnd(tree, root)), tree.total(root), Long::sum);
            }
        }
        long cost = 0;
        for (Map.Entry<Integer, Long> trunks : costByDepth.descendingMap().entrySet()) {
            cost += trunks.getValue();
            if (Units.share(cost, tree.total(CallTree.ROOT)) >= SHARE) {
                return trunks.getKey();
            }
        }
        return 0;
    }
}
