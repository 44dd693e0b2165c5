package offbox.analysis.diff;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One run's costs in the nodes of a tree, from which that of any subtree follows at once. */
final class RunSums {
    /** Those that have a cost, ascending. */
    private final int[] nodes;
    /** The cost of all nodes before each, and last of all nodes. */
    private final long[] before;

    RunSums(long[] selfs) {
        nodes = IntStream.range(0, selfs.length)
                .filter(node -> selfs[node] != 0)
                .toArray();
        before = new long[nodes.length + 1];
        for (int at = 0; at < nodes.length; at++) {
            before[at + 1] = before[at] + selfs[nodes[at]];
        }
    }

    /** Of the nodes from {@code from} up to {@code to}. */
    long between(int from, int to) {
        return before[placeOf(to)] - before[placeOf(from)];
    }

    /** The costs added up by where {@code moved} leads from each node; a negative place takes none. */
    long[] gathered(int[] moved, int places) {
        long[] sums = new long[places];
        for (int at = 0; at < nodes.length; at++) {
            if (moved[nodes[at]] >= 0) {
                sums[moved[nodes[at]]] += before[at + 1] - before[at];
            }
        }
        return sums;
    }

    private int placeOf(int node) {
        int found = Arrays.binarySearch(nodes, node);
        return found >= 0 ? found : -found - 1;
    }
}
