package offbox.analysis.tree;

import static offbox.analysis.tree.PrefixTree.ROOT;

import java.util.Arrays;
import java.util.List;
import offbox.analysis.query.Dimension;
import offbox.analysis.rows.Groups;
import offbox.analysis.rows.SelectedRows;
import org.jspecify.annotations.Nullable;

/**
 * A top-down tree without weights, which filters leave alone. Nodes are in depth-first order and siblings in the order
 * of their names, so a subtree is a range of ids. The labels of groups follow those of {@link NodeKeys}.
 */
public final class UnweightedTree {
    final NodeKeys labels;
    public final @Nullable Groups groups;
    public final int firstGroupLabel;
    final int[] parents;
    final int[] nodeLabels;
    final int[] subtreeEnds;
    final byte[] evidence;
    /** Each label's place among siblings. */
    final int[] ranks;

    private final ShapedStacks stacks;
    /** Without groups, by node of {@link #stacks}; with them, by {@link SelectedRows#slot}. */
    private final int[] ends;

    /** Every stack under the root. */
    public static UnweightedTree of(ShapedStacks stacks) {
        int[] identity = new int[stacks.tree.size()];
        for (int node = 0; node < identity.length; node++) {
            identity[node] = node;
        }
        return new UnweightedTree(stacks, null, stacks.tree, stacks.evidence, identity);
    }

    /** The stacks of all rows of a cost, under one node for each group. */
    public static UnweightedTree grouped(ShapedStacks stacks, List<Dimension> dimensions, SelectedRows all) {
        Groups groups = new Groups(dimensions, all);
        int firstGroupLabel = stacks.labels.count();
        PrefixTree source = stacks.tree;
        PrefixTree tree = new PrefixTree(source.size());
        int[] ends = new int[all.slotCount()];
        // One group at a time, so that two arrays can say which source nodes it has copied, and where to.
        int[] copiedFor = new int[source.size()];
        int[] copies = new int[source.size()];
        int[] pending = new int[source.size()];
        int[] groupOfRow = new int[all.size()];
        for (int row = 0; row < groupOfRow.length; row++) {
            groupOfRow[row] = groups.of(all.thread(row), all.cpu(row));
        }
        byte[] evidence = new byte[source.size() + 1];
        for (int row : CountingSort.order(groupOfRow, groups.count())) {
            int end = stacks.node(all.stack(row));
            if (end == ShapedStacks.DROPPED) {
                continue;
            }
            int stamp = groupOfRow[row] + 1;
            if (copiedFor[ROOT] != stamp) {
                copiedFor[ROOT] = stamp;
                copies[ROOT] = tree.add(ROOT, firstGroupLabel + groupOfRow[row]);
            }
            int count = 0;
            for (int node = end; copiedFor[node] != stamp; node = source.parent(node)) {
                pending[count++] = node;
            }
            if (tree.size() + count > evidence.length) {
                evidence = Arrays.copyOf(evidence, (tree.size() + count) * 2);
            }
            while (count > 0) {
                int node = pending[--count];
                copiedFor[node] = stamp;
                copies[node] = tree.add(copies[source.parent(node)], source.label(node));
                evidence[copies[node]] = stacks.evidence[node];
            }
            ends[all.slot(row)] = copies[end];
        }
        return new UnweightedTree(stacks, groups, tree, evidence, ends);
    }

    /** The same nodes, for stacks that differ only in that more of them are dropped. */
    public UnweightedTree(UnweightedTree nodes, ShapedStacks stacks) {
        this.stacks = stacks;
        labels = nodes.labels;
        groups = nodes.groups;
        firstGroupLabel = nodes.firstGroupLabel;
        parents = nodes.parents;
        nodeLabels = nodes.nodeLabels;
        subtreeEnds = nodes.subtreeEnds;
        evidence = nodes.evidence;
        ranks = nodes.ranks;
        ends = nodes.ends;
    }

    private UnweightedTree(
            ShapedStacks stacks, @Nullable Groups groups, PrefixTree tree, byte[] treeEvidence, int[] ends) {
        this.stacks = stacks;
        this.groups = groups;
        this.ends = ends;
        labels = stacks.labels;
        firstGroupLabel = labels.count();
        ranks = labels.ranks(groups == null ? 0 : groups.count());
        int size = tree.size();
        int[] sizes = new int[size];
        int[] places = depthFirstPlaces(tree, ranks, sizes);
        parents = new int[size];
        nodeLabels = new int[size];
        subtreeEnds = new int[size];
        evidence = new byte[size];
        for (int node = 0; node < size; node++) {
            int place = places[node];
            parents[place] = node == ROOT ? CallTree.NONE : places[tree.parent(node)];
            nodeLabels[place] = tree.label(node);
            subtreeEnds[place] = place + sizes[node];
            evidence[place] = treeEvidence[node];
        }
        for (int at = 0; at < ends.length; at++) {
            ends[at] = places[ends[at]];
        }
    }

    /** Fills in the sizes of subtrees on the way. Each step is a plain pass, as a stack may be too deep to recurse. */
    private static int[] depthFirstPlaces(PrefixTree tree, int[] ranks, int[] sizes) {
        int size = tree.size();
        int[] keys = new int[size];
        for (int node = size - 1; node > ROOT; node--) {
            sizes[tree.parent(node)] += ++sizes[node];
            keys[node] = ranks[tree.label(node)] + 1;
        }
        sizes[ROOT]++;
        int[] places = new int[size];
        int[] taken = new int[size];
        int[] order = CountingSort.order(keys, ranks.length + 1);
        for (int at = 1; at < size; at++) {
            int node = order[at];
            places[node] = taken[tree.parent(node)] + 1;
            taken[tree.parent(node)] += sizes[node];
        }
        for (int node = 1; node < size; node++) {
            places[node] += places[tree.parent(node)];
        }
        return places;
    }

    int size() {
        return parents.length;
    }

    /** The node in which a row's stack ends. A transform must not have dropped it. */
    int nodeOf(SelectedRows rows, int row) {
        return groups == null ? ends[stacks.node(rows.stack(row))] : ends[rows.slot(row)];
    }

    int nodeOfStack(int stack) {
        if (groups != null) {
            throw new IllegalStateException("under a split a stack ends in one node for each group");
        }
        int node = stacks.node(stack);
        return node == ShapedStacks.DROPPED ? CallTree.NONE : ends[node];
    }

    boolean isGroup(int label) {
        return label >= firstGroupLabel;
    }

    public int function(int label) {
        return label == PrefixTree.NO_LABEL || isGroup(label) ? FunctionTable.NONE : labels.function(label);
    }
}
