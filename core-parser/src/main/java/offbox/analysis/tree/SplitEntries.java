package offbox.analysis.tree;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.query.Dimension;
import offbox.analysis.rows.Groups;
import offbox.analysis.rows.SelectedRows;
import offbox.tasks.Cancellation;

/**
 * The pairs of a group and a node in which rows end, ordered by group and then by node. So the rows under any node of a
 * group are a run of entries, and no group needs a copy of the tree. Filters leave it alone.
 */
public final class SplitEntries {
    final UnweightedTree shape;
    final Groups groups;
    private final int[] leaves;
    private final int[] groupStarts;

    /** By {@link SelectedRows#slot}. */
    private final int[] entryOfSlot;

    /** @param all the rows of a cost, under no filter */
    public SplitEntries(UnweightedTree shape, List<Dimension> dimensions, SelectedRows all) {
        this.shape = shape;
        groups = new Groups(dimensions, all);
        groupStarts = new int[groups.count() + 1];
        entryOfSlot = new int[all.slotCount()];
        int[] groupOfRow = new int[all.size()];
        for (int row = 0; row < groupOfRow.length; row++) {
            Cancellation.checkAt(row);
            groupOfRow[row] = groups.of(all, row);
        }
        int[] order = CountingSort.order(groupOfRow, groups.count());
        IntArrayList found = new IntArrayList();
        int[] entryOfLeaf = new int[shape.size()];
        Arrays.fill(entryOfLeaf, -1);
        for (int group = 0, from = 0, to = 0; group < groups.count(); group++, from = to) {
            while (to < order.length && groupOfRow[order[to]] == group) {
                to++;
            }
            addGroup(all, order, from, to, found, entryOfLeaf);
            groupStarts[group + 1] = found.size();
        }
        leaves = found.toIntArray();
    }

    private void addGroup(SelectedRows all, int[] order, int from, int to, IntArrayList found, int[] entryOfLeaf) {
        int first = found.size();
        // A loop without branches overlaps its cache misses.
        for (int at = from; at < to; at++) {
            entryOfSlot[all.slot(order[at])] = shape.nodeOfStack(all.stack(order[at]));
        }
        for (int at = from; at < to; at++) {
            Cancellation.checkAt(at);
            int leaf = entryOfSlot[all.slot(order[at])];
            if (leaf != CallTree.NONE && entryOfLeaf[leaf] < first) {
                entryOfLeaf[leaf] = first;
                found.add(leaf);
            }
        }
        Arrays.sort(found.elements(), first, found.size());
        for (int entry = first; entry < found.size(); entry++) {
            entryOfLeaf[found.getInt(entry)] = entry;
        }
        for (int at = from; at < to; at++) {
            int slot = all.slot(order[at]);
            entryOfSlot[slot] = entryOfSlot[slot] == CallTree.NONE ? CallTree.NONE : entryOfLeaf[entryOfSlot[slot]];
        }
    }

    int size() {
        return leaves.length;
    }

    /** A transform must not have dropped the row. */
    int of(SelectedRows rows, int row) {
        return entryOfSlot[rows.slot(row)];
    }

    int leaf(int entry) {
        return leaves[entry];
    }

    /** The group's first entry; it ends where the next one starts. */
    int start(int group) {
        return groupStarts[group];
    }

    int group(int entry) {
        return firstAtLeast(groupStarts, 0, groupStarts.length, entry + 1) - 1;
    }

    /** The first entry of a run within one group that ends in this node or a later one. */
    int firstFrom(int node, int from, int to) {
        return firstAtLeast(leaves, from, to, node);
    }

    static int firstAtLeast(int[] ascending, int from, int to, int value) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ascending[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public long bytes() {
        return 4L * (leaves.length + entryOfSlot.length);
    }
}
