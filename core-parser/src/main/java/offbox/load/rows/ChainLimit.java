package offbox.load.rows;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

/** Finds the chains that the kernel cut off, in a recording that does not state the kernel's limit. */
public final class ChainLimit {
    private static final int USUAL_LIMIT = 127;
    /** Shorter chains that end too early are taken to have met code without frame pointers. */
    private static final int LOWEST_LIMIT = 32;

    private ChainLimit() {}

    /**
     * Only the longest chains can have reached the limit. They did if their length is the usual limit, or if they end at
     * a place that has a caller in some other chain.
     */
    public static void markCutChains(SampleRows rows, int[] stacks, StackTree tree, int siteCount) {
        IntArrayList longest = rows.longestChain() < LOWEST_LIMIT ? new IntArrayList() : longestRows(rows);
        if (!longest.isEmpty()
                && (rows.chainLength(longest.getInt(0)) == USUAL_LIMIT
                        || anyEndsWhereCalled(longest, stacks, tree, siteCount))) {
            for (int row : longest) {
                stacks[row] = tree.graft(tree.root(Location.INCOMPLETE), stacks[row]);
            }
        }
    }

    /** None if they are below the lowest limit. */
    private static IntArrayList longestRows(SampleRows rows) {
        IntArrayList longest = new IntArrayList();
        int length = LOWEST_LIMIT;
        for (int row = 0; row < rows.size(); row++) {
            if (rows.chainLength(row) > length) {
                length = rows.chainLength(row);
                longest.clear();
            }
            if (rows.chainLength(row) == length) {
                longest.add(row);
            }
        }
        return longest;
    }

    private static boolean anyEndsWhereCalled(IntArrayList rows, int[] stacks, StackTree tree, int siteCount) {
        boolean[] called = new boolean[siteCount];
        markCalled(tree, called);
        boolean[] passed = new boolean[tree.size()];
        for (int index = 0; index < rows.size(); index++) {
            for (int node = stacks[rows.getInt(index)];
                    node != StackTree.NONE && !passed[node];
                    node = tree.parent(node)) {
                passed[node] = true;
                if (tree.parent(node) == StackTree.NONE && called[Location.site(tree.location(node))]) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void markCalled(StackTree tree, boolean[] called) {
        for (int node = 0; node < tree.size(); node++) {
            int location = tree.location(node);
            called[Location.site(location)] |= tree.parent(node) != StackTree.NONE && !Location.isMarker(location);
        }
    }
}
