package offbox.analysis.diff;

import offbox.analysis.CallTree;
import offbox.analysis.TopDownTree;
import offbox.profile.Function;

/**
 * A stack that is cut short takes its cost from the callers that it lost. Where one side has clearly more such stacks,
 * a fall of a total that they could explain is no finding.
 */
final class CutStacks {
    private static final double CLEARLY_MORE = 0.05;

    /** Sampling noise comes on top of what the cut stacks explain. */
    private static final double ALLOWANCE = 1.25;

    private final TopDownTree shape;
    private final int root;
    private final double shareBefore;
    private final double shareAfter;
    private final double excess;

    CutStacks(MergedTree tree, double scale) {
        shape = tree.shape();
        int found = CallTree.NONE;
        for (int node = 1; node < shape.size(); node = shape.subtreeEnd(node)) {
            found = shape.functions().get(shape.function(node)).kind() == Function.Kind.INCOMPLETE ? node : found;
        }
        root = found;
        shareBefore = share(tree.of(Side.BEFORE), root);
        shareAfter = share(tree.of(Side.AFTER), root);
        double total = (double) tree.of(worseSide()).total(CallTree.ROOT) / (worseSide() == Side.AFTER ? scale : 1);
        excess = uneven() ? Math.abs(shareAfter - shareBefore) * total : 0;
    }

    boolean uneven() {
        return Math.abs(shareAfter - shareBefore) > CLEARLY_MORE;
    }

    Side worseSide() {
        return shareAfter > shareBefore ? Side.AFTER : Side.BEFORE;
    }

    double share(Side side) {
        return side == Side.BEFORE ? shareBefore : shareAfter;
    }

    Change excuseTotal(Change change) {
        double lost = worseSide() == Side.AFTER ? -change.delta() : change.delta();
        return lost > 0 && lost <= excess * ALLOWANCE ? change.withinNoise() : change;
    }

    Change excusePath(int node, Change change) {
        boolean cut = root != CallTree.NONE && node >= root && node < shape.subtreeEnd(root);
        return cut && uneven() ? change.withinNoise() : excuseTotal(change);
    }

    /** A cut stack still has its leaf. */
    Change excuseReversedPath(TopDownTree reversed, int node, Change change) {
        if (uneven() && reversed.functions().get(reversed.function(node)).kind() == Function.Kind.INCOMPLETE) {
            return change.withinNoise();
        }
        return reversed.parent(node) == CallTree.ROOT ? change : excuseTotal(change);
    }

    private static double share(TopDownTree tree, int node) {
        return node == CallTree.NONE ? 0 : (double) tree.total(node) / Math.max(1, tree.total(CallTree.ROOT));
    }
}
