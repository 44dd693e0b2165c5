package offbox.analysis.diff;

import java.util.BitSet;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;

/**
 * The cost that one side has behind a [gap] and the other on whole paths from the same caller. It has only changed its
 * path, as far as the gap's rise is matched by a fall beside it.
 */
final class Gaps {
    /** By node, what moved into the gaps that its ancestors call; negative if it moved out of them. */
    private final double[] moved;

    private final BitSet behindGap = new BitSet();
    private final double total;

    Gaps(MergedTree tree, double scale) {
        TopDownTree shape = tree.shape();
        double[] movedUnder = new double[shape.size()];
        double sum = 0;
        for (int node : tree.nodes()) {
            if (isGap(shape, node)) {
                double gained = delta(tree, node, scale);
                double lostBeside = gained - delta(tree, shape.parent(node), scale);
                if (gained * lostBeside > 0) {
                    double matched = Math.copySign(Math.min(Math.abs(gained), Math.abs(lostBeside)), gained);
                    movedUnder[shape.parent(node)] += matched;
                    sum += matched;
                }
            }
        }
        total = sum;
        moved = new double[shape.size()];
        for (int node : tree.nodes()) {
            if (node != CallTree.ROOT) {
                int parent = shape.parent(node);
                moved[node] = moved[parent] + movedUnder[parent];
                behindGap.set(node, behindGap.get(parent) || isGap(shape, node));
            }
        }
    }

    static boolean isGap(TopDownTree shape, int node) {
        return node != CallTree.ROOT
                && shape.functions().get(shape.function(node)).kind() == Function.Kind.GAP;
    }

    /** Positive if the after side has more behind gaps. */
    double total() {
        return total;
    }

    /** How far, and which way, this alone may have changed a node's total. */
    double shiftOf(int node) {
        return behindGap.get(node) ? moved[node] : -moved[node];
    }

    private static double delta(MergedTree tree, int node, double scale) {
        return (double) tree.of(Side.AFTER).total(node) / scale
                - (double) tree.of(Side.BEFORE).total(node);
    }
}
