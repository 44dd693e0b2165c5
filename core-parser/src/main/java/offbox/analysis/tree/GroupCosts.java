package offbox.analysis.tree;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The costs of one group after another, in time that grows with the group and not with the tree. */
final class GroupCosts implements NodeCosts {
    private final long[] selfs;
    private final long[] totals;
    private final int[] selfCounts;
    private final int[] totalCounts;

    GroupCosts(int nodeCount) {
        selfs = new long[nodeCount];
        totals = new long[nodeCount];
        selfCounts = new int[nodeCount];
        totalCounts = new int[nodeCount];
    }

    /** Before {@link #fill}. It also takes back the node's total. */
    void setSelf(int node, long weight, int count) {
        selfs[node] = weight;
        selfCounts[node] = count;
        totals[node] = 0;
        totalCounts[node] = 0;
    }

    /** Sums the totals. {@code nodes} must be all that have rows but the root, ascending. */
    void fill(IntArrayList nodes, TopDownTree tree) {
        totals[CallTree.ROOT] = selfs[CallTree.ROOT];
        totalCounts[CallTree.ROOT] = selfCounts[CallTree.ROOT];
        for (int at = nodes.size() - 1; at >= 0; at--) {
            int node = nodes.getInt(at);
            totals[node] += selfs[node];
            totalCounts[node] += selfCounts[node];
            totals[tree.parent(node)] += totals[node];
            totalCounts[tree.parent(node)] += totalCounts[node];
        }
    }

    @Override
    public long self(int node) {
        return selfs[node];
    }

    @Override
    public long total(int node) {
        return totals[node];
    }

    @Override
    public int selfCount(int node) {
        return selfCounts[node];
    }

    @Override
    public int totalCount(int node) {
        return totalCounts[node];
    }
}
