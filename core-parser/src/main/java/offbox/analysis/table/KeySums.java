package offbox.analysis.table;

import java.util.Arrays;
import offbox.analysis.tree.NodeCosts;
import offbox.analysis.tree.TopDownTree;
import offbox.tasks.Cancellation;

/**
 * The self and total costs of the rows of a flat table, by their numbers. They lie side by side in one array: as
 * objects, each of a tree's nodes would cost two cache misses.
 */
final class KeySums {
    private static final int SELF = 0;
    private static final int TOTAL = 1;
    /** The total count in the upper half, and the self count in the lower. */
    private static final int COUNTS = 2;
    /** The end of the last subtree that went into the total. A node before it is a recursive call. */
    private static final int COUNTED_UNTIL = 3;

    private static final int FIELDS = 4;
    private static final int BATCH = 4096;

    private final long[] sums;
    private final int[] used;
    private int usedCount;

    KeySums(int keyCount) {
        sums = new long[FIELDS * keyCount];
        used = new int[keyCount];
    }

    /** Adds the nodes that have rows, but not those whose key is {@link FrameKeys#NO_KEY}. */
    void addAll(TopDownTree tree, int[] rowOfNodeKey) {
        for (int first = 0; first < tree.size(); first += BATCH) {
            Cancellation.checkAt(first);
            addAll(tree, Math.max(1, first), Math.min(tree.size(), first + BATCH), rowOfNodeKey);
        }
    }

    private void addAll(TopDownTree tree, int from, int to, int[] rowOfNodeKey) {
        for (int node = from; node < to; node++) {
            int key = rowOfNodeKey[tree.key(node)];
            if (key != FrameKeys.NO_KEY && tree.totalCount(node) > 0) {
                add(key, tree, node, tree.subtreeEnd(node));
            }
        }
    }

    /** By key plus one. It takes a fraction of the time that all sums do. */
    static long[] selfCosts(TopDownTree tree, FrameKeys keys) {
        long[] selfs = new long[keys.keys.size() + 1];
        for (int first = 0; first < tree.size(); first += BATCH) {
            Cancellation.checkAt(first);
            addSelfCosts(tree, Math.max(1, first), Math.min(tree.size(), first + BATCH), keys.rowOfNodeKey, selfs);
        }
        return selfs;
    }

    private static void addSelfCosts(TopDownTree tree, int from, int to, int[] rowOfNodeKey, long[] selfs) {
        for (int node = from; node < to; node++) {
            selfs[rowOfNodeKey[tree.key(node)] + 1] += tree.self(node);
        }
    }

    /** Nodes must have rows, and come in the order of their ids. */
    void add(int key, NodeCosts tree, int node, int subtreeEnd) {
        int at = FIELDS * key;
        long countedUntil = sums[at + COUNTED_UNTIL];
        if (countedUntil == 0) {
            used[usedCount++] = key;
        }
        sums[at + SELF] += tree.self(node);
        sums[at + COUNTS] += tree.selfCount(node);
        if (node >= countedUntil) {
            sums[at + TOTAL] += tree.total(node);
            sums[at + COUNTS] += (long) tree.totalCount(node) << Integer.SIZE;
            sums[at + COUNTED_UNTIL] = subtreeEnd;
        }
    }

    /** How many keys have had a node. */
    int size() {
        return usedCount;
    }

    int key(int index) {
        return used[index];
    }

    long self(int key) {
        return sums[FIELDS * key + SELF];
    }

    long total(int key) {
        return sums[FIELDS * key + TOTAL];
    }

    int selfCount(int key) {
        return (int) sums[FIELDS * key + COUNTS];
    }

    int totalCount(int key) {
        return (int) (sums[FIELDS * key + COUNTS] >>> Integer.SIZE);
    }

    void clear() {
        while (usedCount > 0) {
            int at = FIELDS * used[--usedCount];
            Arrays.fill(sums, at, at + FIELDS, 0);
        }
    }
}
