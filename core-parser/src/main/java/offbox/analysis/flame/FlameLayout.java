package offbox.analysis.flame;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.tree.CallTree;
import org.jspecify.annotations.Nullable;

/**
 * The boxes of a flame graph that are wide enough to see. Painting, export and hit testing only read them.
 *
 * @param rows by depth, each from left to right; the root's row is the first
 */
public record FlameLayout(List<List<Box>> rows) {
    /** The share of its parent that a frame must have to continue the trunk. */
    private static final double TRUNK_SHARE = 0.98;

    /**
     * A node's place.
     *
     * @param x in pixels, cut to the viewport as is {@code width}
     * @param start the cost to the left of the node
     */
    public record Box(int node, int depth, double x, double width, long start) {}

    /** The stretch of cost, counted from the graph's left edge, that fills the width. It may reach past the total. */
    public record Viewport(double from, double to) {
        /** Zoomed so that a node fills the width. */
        public static Viewport of(CallTree tree, int node) {
            long start = 0;
            for (int at = node; at != CallTree.ROOT; at = tree.parent(at)) {
                for (int sibling : tree.children(tree.parent(at))) {
                    if (sibling == at) {
                        break;
                    }
                    start += tree.total(sibling);
                }
            }
            return new Viewport((double) start, (double) (start + tree.total(node)));
        }
    }

    /** Zoomed on a node, under which its ancestors span the whole width. */
    public static FlameLayout of(CallTree tree, int zoomedNode, double width, double minBoxWidth) {
        return of(tree, Viewport.of(tree, zoomedNode), width, minBoxWidth, Integer.MAX_VALUE);
    }

    /** Visits only the boxes that show, and their children. */
    public static FlameLayout of(CallTree tree, Viewport view, double width, double minBoxWidth, int maxRows) {
        List<List<Box>> rows = new ArrayList<>();
        if (view.to() <= view.from()) {
            return new FlameLayout(rows);
        }
        Placer placer = new Placer(tree, view.from(), width / (view.to() - view.from()), width, minBoxWidth);
        List<Box> row = new ArrayList<>();
        placer.place(CallTree.ROOT, 0, 0, row);
        while (!row.isEmpty() && rows.size() < maxRows) {
            rows.add(row);
            row = rows.size() < maxRows ? placer.childrenOf(row) : List.of();
        }
        return new FlameLayout(rows);
    }

    /**
     * Where the trunk ends that starts at a node: the last of the chain of frames that each pass nearly all their cost
     * to the next.
     */
    public static int trunkEnd(CallTree tree, int start) {
        int node = start;
        for (int child = tree.heaviestChild(node);
                child != CallTree.NONE && (double) tree.total(child) >= TRUNK_SHARE * (double) tree.total(start);
                child = tree.heaviestChild(node)) {
            node = child;
        }
        return node;
    }

    public @Nullable Box boxAt(double x, int depth) {
        List<Box> row = depth >= 0 && depth < rows.size() ? rows.get(depth) : List.of();
        int low = 0;
        int high = row.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            Box box = row.get(middle);
            if (x < box.x()) {
                high = middle;
            } else if (x >= box.x() + box.width()) {
                low = middle + 1;
            } else {
                return box;
            }
        }
        return null;
    }

    private record Placer(CallTree tree, double from, double scale, double width, double minBoxWidth) {
        List<Box> childrenOf(List<Box> parents) {
            List<Box> row = new ArrayList<>();
            for (Box parent : parents) {
                long start = parent.start();
                for (int child : tree.children(parent.node())) {
                    place(child, parent.depth() + 1, start, row);
                    start += tree.total(child);
                }
            }
            return row;
        }

        void place(int node, int depth, long start, List<Box> row) {
            double left = Math.max(0, ((double) start - from) * scale);
            double right = Math.min(width, ((double) (start + tree.total(node)) - from) * scale);
            if (right > left && right - left >= minBoxWidth) {
                row.add(new Box(node, depth, left, right - left, start));
            }
        }
    }
}
