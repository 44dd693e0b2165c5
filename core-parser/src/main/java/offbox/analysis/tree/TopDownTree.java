package offbox.analysis.tree;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Shape;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.StackSums;
import offbox.profile.Profile;
import offbox.profile.StackTable;

/**
 * The tree from callers to callees. Ids are in depth-first order, so a subtree is the range up to {@link #subtreeEnd}.
 * A filter changes weights but no id, so nodes without rows are there too; {@link #children} passes over them.
 */
public final class TopDownTree extends CallTree {
    private final long[] selfs;
    private final long[] totals;
    private final int[] selfCounts;
    private final int[] totalCounts;

    private TopDownTree(UnweightedTree skeleton, Measure measure, long[] selfs, int[] selfCounts) {
        super(skeleton, measure);
        this.selfs = selfs;
        this.selfCounts = selfCounts;
        totals = selfs.clone();
        totalCounts = selfCounts.clone();
        int[] parents = skeleton.parents;
        for (int node = parents.length - 1; node > ROOT; node--) {
            totals[parents[node]] += totals[node];
            totalCounts[parents[node]] += totalCounts[node];
        }
    }

    public static TopDownTree of(UnweightedTree skeleton, SelectedRows rows) {
        long[] selfs = new long[skeleton.size()];
        int[] selfCounts = new int[skeleton.size()];
        int stacks = rows.profile().stacks().size();
        if (skeleton.groups == null && rows.size() > stacks) {
            StackSums sums = rows.byStack();
            for (int stack = StackTable.NONE; stack < stacks; stack++) {
                if (sums.count(stack) > 0) {
                    int node = skeleton.nodeOfStack(stack);
                    selfs[node] += sums.weight(stack);
                    selfCounts[node] += sums.count(stack);
                }
            }
        } else {
            for (int row = 0; row < rows.size(); row++) {
                int node = skeleton.nodeOf(rows, row);
                selfs[node] += rows.weight(row);
                selfCounts[node]++;
            }
        }
        return new TopDownTree(skeleton, rows.measure(), selfs, selfCounts);
    }

    /** A profile's stacks without rows and without a split, for {@link #reweighted}. */
    public static TopDownTree weightless(Profile profile, Shape shape, Measure measure) {
        UnweightedTree skeleton = new Analyzer(profile).skeleton(shape, Analyzer.Grain.FUNCTION, List.of(), measure);
        return new TopDownTree(skeleton, measure, new long[skeleton.size()], new int[skeleton.size()]);
    }

    /** The same nodes with other self costs. The new tree keeps the arrays. */
    public TopDownTree reweighted(Measure measure, long[] selfByNode, int[] selfCountByNode) {
        return new TopDownTree(skeleton, measure, selfByNode, selfCountByNode);
    }

    /** In a tree without a split, the node in which a stack ends; {@link #NONE} if a transform dropped it. */
    public int nodeOfStack(int stack) {
        return skeleton.nodeOfStack(stack);
    }

    public int size() {
        return totals.length;
    }

    /** The first id after a node's descendants. */
    public int subtreeEnd(int node) {
        return skeleton.subtreeEnds[node];
    }

    /** The node in which a row ends. The rows must come from a query with this tree's cost and shape. */
    public int nodeOf(SelectedRows rows, int row) {
        return skeleton.nodeOf(rows, row);
    }

    /** The nodes of these functions that have rows and lie under none of them, so that each row counts once. */
    public int[] outermost(BitSet functions) {
        int[] found = new int[16];
        int count = 0;
        for (int node = 1; node < totals.length; ) {
            int function = function(node);
            boolean hit = totalCounts[node] > 0 && function != FunctionTable.NONE && functions.get(function);
            if (hit) {
                found = count == found.length ? Arrays.copyOf(found, count * 2) : found;
                found[count++] = node;
            }
            node = hit || totalCounts[node] == 0 ? subtreeEnd(node) : node + 1;
        }
        return Arrays.copyOf(found, count);
    }

    @Override
    public int parent(int node) {
        return skeleton.parents[node];
    }

    @Override
    public int[] children(int node) {
        int count = 0;
        for (int child = node + 1; child < subtreeEnd(node); child = subtreeEnd(child)) {
            count += totalCounts[child] > 0 ? 1 : 0;
        }
        int[] children = new int[count];
        for (int child = node + 1, at = 0; at < count; child = subtreeEnd(child)) {
            if (totalCounts[child] > 0) {
                children[at++] = child;
            }
        }
        return children;
    }

    @Override
    public boolean hasChildren(int node) {
        return totalCounts[node] > selfCounts[node];
    }

    @Override
    public long total(int node) {
        return totals[node];
    }

    @Override
    public long self(int node) {
        return selfs[node];
    }

    @Override
    public int totalCount(int node) {
        return totalCounts[node];
    }

    @Override
    public int selfCount(int node) {
        return selfCounts[node];
    }

    @Override
    public int label(int node) {
        return skeleton.nodeLabels[node];
    }

    @Override
    int evidence(int node) {
        return skeleton.evidence[node];
    }
}
