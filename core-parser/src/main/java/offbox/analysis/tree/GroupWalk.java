package offbox.analysis.tree;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import offbox.analysis.rows.Groups;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/** Goes through a whole top-down tree, one group of its split at a time, without making the nodes of them all. */
public final class GroupWalk {
    public static final int NO_GROUP = -1;

    private final @Nullable SplitTree split;
    private final TopDownTree tree;
    private final IntArrayList nodes = new IntArrayList();
    private final GroupCosts costs;
    private int next;

    /** A tree without a split is one group, {@link #NO_GROUP}. */
    public GroupWalk(TopDownTree tree) {
        this.split = null;
        this.tree = tree;
        costs = new GroupCosts(0);
    }

    public GroupWalk(SplitTree split) {
        this.split = split;
        this.tree = TopDownTree.weightless(split.shape, split.measure());
        costs = new GroupCosts(tree.size());
    }

    /** Moves to the next group that has rows; false if there is none. */
    public boolean next() {
        if (split == null) {
            for (int node = 1; next == 0 && node < tree.size(); ) {
                boolean hasRows = tree.totalCount(node) > 0;
                if (hasRows) {
                    nodes.add(node);
                }
                node = hasRows ? node + 1 : tree.subtreeEnd(node);
            }
            return next++ == 0;
        }
        SplitEntries entries = split.entries;
        while (next < entries.groups.count()) {
            Cancellation.check();
            next++;
            if (split.count(entries.start(next - 1), entries.start(next)) > 0) {
                load(split, entries.start(next - 1), entries.start(next));
                return true;
            }
        }
        return false;
    }

    private void load(SplitTree source, int from, int to) {
        costs.setSelf(CallTree.ROOT, 0, 0);
        for (int at = 0; at < nodes.size(); at++) {
            costs.setSelf(nodes.getInt(at), 0, 0);
        }
        nodes.clear();
        int previous = CallTree.ROOT;
        for (int entry = from; entry < to; entry++) {
            if (source.count(entry, entry + 1) > 0) {
                int leaf = source.entries.leaf(entry);
                addPath(leaf, previous);
                costs.setSelf(leaf, source.weight(entry, entry + 1), source.count(entry, entry + 1));
                previous = leaf;
            }
        }
        costs.fill(nodes, tree);
    }

    /** An ancestor that comes no later than the previous leaf is one of that leaf too, and so is there already. */
    private void addPath(int leaf, int previous) {
        int first = nodes.size();
        for (int node = leaf; node > previous; node = tree.parent(node)) {
            nodes.add(node);
        }
        IntArrays.reverse(nodes.elements(), first, nodes.size());
    }

    /** Null without a split. */
    public @Nullable Groups groups() {
        return split == null ? null : split.groups;
    }

    public int group() {
        return split == null ? NO_GROUP : next - 1;
    }

    /** For its nodes and their names alone. */
    public TopDownTree tree() {
        return tree;
    }

    /** Those of the present group's rows. The next group overwrites them. */
    public NodeCosts costs() {
        return split == null ? tree : costs;
    }

    /** How many of its nodes below the root have rows. */
    public int size() {
        return nodes.size();
    }

    /** They come in depth-first order. */
    public int node(int index) {
        return nodes.getInt(index);
    }
}
