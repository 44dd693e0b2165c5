package offbox.load.rows;

import offbox.unwind.Location;
import offbox.unwind.StackTree;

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
        int longest = 0;
        for (int row = 0; row < rows.size(); row++) {
            longest = Math.max(longest, rows.chainLength(row));
        }
        if (longest < LOWEST_LIMIT) {
            return;
        }
        boolean[] called = new boolean[siteCount];
        int[] rootSites = new int[tree.size()];
        for (int node = 0; node < rootSites.length; node++) {
            int site = Location.site(tree.location(node));
            int parent = tree.parent(node);
            rootSites[node] = parent == StackTree.NONE ? site : rootSites[parent];
            called[site] |= parent != StackTree.NONE && !Location.isMarker(tree.location(node));
        }
        boolean reached = longest == USUAL_LIMIT;
        for (int row = 0; row < rows.size(); row++) {
            reached |= rows.chainLength(row) == longest && called[rootSites[stacks[row]]];
        }
        for (int row = 0; row < rows.size(); row++) {
            if (reached && rows.chainLength(row) == longest) {
                stacks[row] = tree.graft(tree.root(Location.INCOMPLETE), stacks[row]);
            }
        }
    }
}
