package offbox.analysis.diff;

import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stack that is cut short takes its cost from the callers that it lost. Where one side has clearly more such stacks,
 * a fall of a total that they could explain is no finding. Nor is what only moved into or out of {@link Gaps}.
 */
final class CutStackBias {
    private static final double CLEARLY_MORE = 0.05;

    /** Sampling noise comes on top of what the cut stacks explain. */
    private static final double ALLOWANCE = 1.25;

    private final TopDownTree shape;
    private final int root;
    private final double shareBefore;
    private final double shareAfter;
    /** How far, and which way, the cut stacks may have changed the total of a caller. */
    private final double shift;

    private final Gaps gaps;
    private final double gapShare;

    CutStackBias(MergedTree tree, double scale) {
        shape = tree.shape();
        int found = CallTree.NONE;
        for (int node = 1; node < shape.size(); node = shape.subtreeEnd(node)) {
            found = shape.functions().get(shape.function(node)).kind() == Function.Kind.INCOMPLETE ? node : found;
        }
        root = found;
        shareBefore = share(tree.of(Side.BEFORE), root);
        shareAfter = share(tree.of(Side.AFTER), root);
        double total = (double) tree.of(worseSide()).total(CallTree.ROOT) / (worseSide() == Side.AFTER ? scale : 1);
        shift = uneven() ? (shareBefore - shareAfter) * total : 0;
        gaps = new Gaps(tree, scale);
        gapShare = gaps.total() / (double) Math.max(1, tree.of(Side.BEFORE).total(CallTree.ROOT));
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

    /** The side that has clearly more of the same cost behind gaps, if one has. */
    @Nullable
    Side sideWithGaps() {
        return Math.abs(gapShare) <= CLEARLY_MORE ? null : gapShare > 0 ? Side.AFTER : Side.BEFORE;
    }

    Change excuseTotal(Change change) {
        return excuse(change, sideWithGaps() == null ? 0 : -gaps.total());
    }

    Change excusePath(int node, Change change) {
        boolean cut = root != CallTree.NONE && node >= root && node < shape.subtreeEnd(root);
        return cut && uneven() ? change.withinNoise() : excuse(change, gaps.shiftOf(node));
    }

    /** A cut stack still has its leaf. */
    Change excuseReversedPath(TopDownTree reversed, int node, Change change) {
        if (uneven() && reversed.functions().get(reversed.function(node)).kind() == Function.Kind.INCOMPLETE) {
            return change.withinNoise();
        }
        for (int at = node; at != CallTree.ROOT && sideWithGaps() != null; at = reversed.parent(at)) {
            if (Gaps.isGap(reversed, at)) {
                return excuse(change, gaps.total());
            }
        }
        return reversed.parent(node) == CallTree.ROOT ? change : excuseTotal(change);
    }

    private Change excuse(Change change, double shiftByGaps) {
        double direction = Math.signum(change.delta());
        double explained = Math.max(0, direction * shift) + Math.max(0, direction * shiftByGaps);
        return explained > 0 && Math.abs(change.delta()) <= explained * ALLOWANCE ? change.withinNoise() : change;
    }

    private static double share(TopDownTree tree, int node) {
        return node == CallTree.NONE ? 0 : (double) tree.total(node) / Math.max(1, tree.total(CallTree.ROOT));
    }
}
