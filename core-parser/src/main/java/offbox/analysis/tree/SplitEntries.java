package offbox.analysis.tree;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.query.Dimension;
import offbox.analysis.rows.Groups;
import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;
import offbox.tasks.Cancellation;
import offbox.tasks.Sized;

/**
 * The pairs of a group and a node in which rows end, ordered by group and then by node. So the rows under any node of a
 * group are a run of entries, and no group needs a copy of the tree. Filters leave it alone.
 */
public final class SplitEntries implements Sized {
    /** A group that has more than one in so many of the nodes is sorted faster by a bit for each node. */
    private static final int DENSE = 1024;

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
        int[] rowEnds = new int[groups.count()];
        int[] slots = slotsByGroup(all, rowEnds);
        IntArrayList found = new IntArrayList();
        int[] entryOfLeaf = new int[shape.size()];
        for (int group = 0; group < groups.count(); group++) {
            int from = group == 0 ? 0 : rowEnds[group - 1];
            addLeaves(slots, from, rowEnds[group], found, entryOfLeaf);
            number(found, groupStarts[group], entryOfLeaf);
            assign(slots, from, rowEnds[group], entryOfLeaf);
            groupStarts[group + 1] = found.size();
        }
        leaves = found.toIntArray();
    }

    /** Also gives each slot its leaf for now, and notes where the slots of each group end. */
    private int[] slotsByGroup(SelectedRows all, int[] ends) {
        for (RowBatch batch = new RowBatch(all); batch.next(); ) {
            CountingSort.count(groups.of(batch), batch.size(), ends);
        }
        CountingSort.toStarts(ends);
        int[] slots = new int[all.size()];
        for (RowBatch batch = new RowBatch(all); batch.next(); ) {
            int[] ofBatch = batch.slots();
            findLeaves(batch.stacks(), ofBatch, batch.size());
            place(groups.of(batch), ofBatch, batch.size(), ends, slots);
        }
        return slots;
    }

    /** Without branches, the cache misses overlap. */
    private void findLeaves(int[] stacks, int[] slots, int count) {
        for (int at = 0; at < count; at++) {
            entryOfSlot[slots[at]] = shape.nodeOfStack(stacks[at]);
        }
    }

    private static void place(int[] groupOfRow, int[] slots, int count, int[] next, int[] into) {
        for (int at = 0; at < count; at++) {
            into[next[groupOfRow[at]]++] = slots[at];
        }
    }

    /** Adds the distinct leaves of a group. {@code entryOfLeaf} counts from one. */
    private void addLeaves(int[] slots, int from, int to, IntArrayList found, int[] entryOfLeaf) {
        int first = found.size();
        for (int at = from; at < to; at++) {
            Cancellation.checkAt(at);
            int leaf = entryOfSlot[slots[at]];
            if (leaf != CallTree.NONE && entryOfLeaf[leaf] <= first) {
                entryOfLeaf[leaf] = first + 1;
                found.add(leaf);
            }
        }
    }

    private static void number(IntArrayList found, int first, int[] entryOfLeaf) {
        int[] leaves = found.elements();
        if (found.size() - first > entryOfLeaf.length / DENSE) {
            sortByBits(leaves, first, found.size());
        } else {
            Arrays.sort(leaves, first, found.size());
        }
        for (int entry = first; entry < found.size(); entry++) {
            entryOfLeaf[leaves[entry]] = entry + 1;
        }
    }

    private static void sortByBits(int[] distinct, int from, int to) {
        BitSet bits = new BitSet();
        for (int at = from; at < to; at++) {
            bits.set(distinct[at]);
        }
        for (int at = from, next = -1; at < to; at++) {
            next = bits.nextSetBit(next + 1);
            distinct[at] = next;
        }
    }

    private void assign(int[] slots, int from, int to, int[] entryOfLeaf) {
        for (int at = from; at < to; at++) {
            int leaf = entryOfSlot[slots[at]];
            entryOfSlot[slots[at]] = leaf == CallTree.NONE ? CallTree.NONE : entryOfLeaf[leaf] - 1;
        }
    }

    int size() {
        return leaves.length;
    }

    /** A transform must not have dropped the row. */
    int of(SelectedRows rows, int row) {
        return entryOfSlot[rows.slot(row)];
    }

    /** The same for a batch, in an array that the batch fills again. */
    int[] of(RowBatch batch) {
        int[] entries = batch.slots();
        for (int at = 0, size = batch.size(); at < size; at++) {
            entries[at] = entryOfSlot[entries[at]];
        }
        return entries;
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

    @Override
    public long bytes() {
        return 4L * (leaves.length + entryOfSlot.length);
    }
}
