package offbox.viewer.flame;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.flame.FlameLayout;
import offbox.analysis.flame.FlameLayout.Box;
import offbox.analysis.flame.FlameLayout.Viewport;
import offbox.analysis.tree.CallTree;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to paint a flame graph and to find things in it. It is made off the UI thread.
 *
 * @param slivers by depth, the stretches filled by boxes too narrow to draw; their node is their parent
 */
record FlamePicture(
        CallTree tree,
        int zoomed,
        Viewport viewport,
        double width,
        FlameLayout layout,
        List<List<Box>> slivers,
        Fold fold) {
    private static final double NARROWEST_BOX = 2;

    /** A tree, and the factor that brings its costs to the scale that it shares with its twin. */
    record Side(CallTree tree, double factor) {}

    /** What part of a tree is shown, and how wide. */
    record Framing(List<CallTree.Step> zoom, ZoomedPart span, double width, boolean folds) {}

    static FlamePicture of(Side own, @Nullable Side twin, Framing framing) {
        List<CallTree.Step> zoom = framing.zoom();
        ZoomedPart span = framing.span();
        double width = framing.width();
        boolean folds = framing.folds();
        CallTree tree = own.tree();
        int zoomed = tree.find(zoom);
        Viewport node = Viewport.of(tree, zoomed);
        double cost = node.to() - node.from();
        Fold fold = folds ? Fold.of(tree, zoomed) : Fold.NONE;
        int maxRows = Integer.MAX_VALUE;
        double usedWidth = width;
        if (twin != null) {
            int other = twin.tree().find(zoom);
            int reach = Math.max(tree.depth(zoomed), twin.tree().depth(other));
            if (tree.depth(zoomed) < reach) {
                // Only the twin has the zoomed node: its ancestors are all that this side can show.
                maxRows = tree.depth(zoomed) + 1;
            } else if (twin.tree().depth(other) == reach) {
                cost = Math.max(cost, (double) twin.tree().total(other) * twin.factor() / own.factor());
            }
            fold = folds ? fold.shared(Fold.of(twin.tree(), other)) : Fold.NONE;
        }
        double from = node.from() + span.from() * cost;
        double to = node.from() + span.to() * cost;
        if (to > node.to()) {
            // The zoomed node's neighbours stay out of the room that a wider twin leaves.
            usedWidth = width * (node.to() - from) / (to - from);
            to = node.to();
        }
        Viewport viewport = new Viewport(from, to);
        FlameLayout layout = FlameLayout.of(tree, viewport, usedWidth, NARROWEST_BOX, maxRows);
        List<List<Box>> slivers =
                maxRows == Integer.MAX_VALUE ? slivers(tree, layout, from, usedWidth / (to - from)) : List.of();
        return new FlamePicture(tree, zoomed, viewport, width, layout, slivers, fold);
    }

    int lines() {
        return layout.rows().isEmpty() ? 0 : fold.line(layout.rows().size() - 1) + 1;
    }

    List<Box> row(int depth) {
        return depth >= 0 && depth < layout.rows().size() ? layout.rows().get(depth) : List.of();
    }

    /** The box at the end of a path, if it is wide enough to have one. It never expands the tree. */
    @Nullable
    Box boxOf(List<CallTree.Step> path) {
        Box found = row(0).isEmpty() ? null : row(0).get(0);
        for (CallTree.Step step : path) {
            if (found == null) {
                return null;
            }
            Box parent = found;
            found = null;
            for (Box child : childrenOf(parent)) {
                if (tree.fullName(child.node()).equals(step.name())
                        && tree.step(child.node()).equals(step)) {
                    found = child;
                }
            }
        }
        return found;
    }

    List<Box> childrenOf(Box parent) {
        List<Box> children = new ArrayList<>();
        for (Box box : row(parent.depth() + 1)) {
            if (box.start() >= parent.start() && tree.parent(box.node()) == parent.node()) {
                children.add(box);
            }
        }
        return children;
    }

    private static List<List<Box>> slivers(CallTree tree, FlameLayout layout, double from, double scale) {
        List<List<Box>> slivers = new ArrayList<>(List.of(List.of()));
        for (int depth = 1; depth <= layout.rows().size(); depth++) {
            List<Box> drawn = depth < layout.rows().size() ? layout.rows().get(depth) : List.of();
            List<Box> row = new ArrayList<>();
            int next = 0;
            for (Box parent : layout.rows().get(depth - 1)) {
                long childrenEnd = parent.start() + childrenCost(tree, parent.node());
                double end = Math.min(parent.x() + parent.width(), ((double) childrenEnd - from) * scale);
                double x = parent.x();
                for (; next < drawn.size() && tree.parent(drawn.get(next).node()) == parent.node(); next++) {
                    addSliver(row, parent, x, drawn.get(next).x());
                    x = drawn.get(next).x() + drawn.get(next).width();
                }
                addSliver(row, parent, x, end);
            }
            slivers.add(row);
        }
        return slivers;
    }

    private static long childrenCost(CallTree tree, int node) {
        if (tree.isTopDown()) {
            return tree.total(node) - tree.self(node);
        }
        long cost = 0;
        for (int child : tree.children(node)) {
            cost += tree.total(child);
        }
        return cost;
    }

    private static void addSliver(List<Box> row, Box parent, double from, double to) {
        if (to - from >= NARROWEST_BOX) {
            row.add(new Box(parent.node(), parent.depth() + 1, from, to - from, parent.start()));
        }
    }
}
