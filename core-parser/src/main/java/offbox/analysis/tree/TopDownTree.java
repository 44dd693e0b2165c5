package offbox.analysis.tree;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.StackSums;
import offbox.profile.StackTable;
import offbox.tasks.Cancellation;

/**
 * The tree from callers to callees. Ids are in depth-first order, so a subtree is the range up to {@link #subtreeEnd}.
 * A filter changes weights but no id, so nodes without rows are there too; {@link #children} passes over them.
 */
public final class TopDownTree extends CallTree {
    private final long[] selfs;
    private final long[] totals;
    private final int[] selfCounts;
    private final int[] totalCounts;

    private TopDownTree(UnweightedTree shape, Measure measure, long[] selfs, int[] selfCounts) {
        super(shape, null, measure);
        this.selfs = selfs;
        this.selfCounts = selfCounts;
        totals = selfs.clone();
        totalCounts = selfCounts.clone();
        int[] parents = shape.parents;
        for (int node = parents.length - 1; node > ROOT; node--) {
            totals[parents[node]] += totals[node];
            totalCounts[parents[node]] += totalCounts[node];
        }
    }

    public static TopDownTree of(UnweightedTree shape, SelectedRows rows) {
        long[] selfs = new long[shape.size()];
        int[] selfCounts = new int[shape.size()];
        int stacks = rows.profile().stacks().size();
        if (rows.size() > stacks) {
            StackSums sums = rows.byStack();
            for (int stack = StackTable.NONE; stack < stacks; stack++) {
                Cancellation.checkAt(stack);
                if (sums.count(stack) > 0) {
                    int node = shape.nodeOfStack(stack);
                    selfs[node] += sums.weight(stack);
                    selfCounts[node] += sums.count(stack);
                }
            }
        } else {
            for (int row = 0; row < rows.size(); row++) {
                Cancellation.checkAt(row);
                int node = shape.nodeOfStack(rows.stack(row));
                selfs[node] += rows.weight(row);
                selfCounts[node]++;
            }
        }
        return new TopDownTree(shape, rows.measure(), selfs, selfCounts);
    }

    /** Without rows, for {@link #reweighted}. */
    public static TopDownTree weightless(UnweightedTree shape, Measure measure) {
        return new TopDownTree(shape, measure, new long[shape.size()], new int[shape.size()]);
    }

    /** Puts rows into a tree that nobody else reads. {@code nodes} must be all their nodes but the root, ascending. */
    void fill(IntArrayList nodes) {
        totals[ROOT] = selfs[ROOT];
        totalCounts[ROOT] = selfCounts[ROOT];
        for (int at = nodes.size() - 1; at >= 0; at--) {
            int node = nodes.getInt(at);
            totals[node] += selfs[node];
            totalCounts[node] += selfCounts[node];
            totals[parent(node)] += totals[node];
            totalCounts[parent(node)] += totalCounts[node];
        }
    }

    /** Before {@link #fill}. It also takes back the node's total. */
    void setSelf(int node, long weight, int count) {
        selfs[node] = weight;
        selfCounts[node] = count;
        totals[node] = 0;
        totalCounts[node] = 0;
    }

    /** The same nodes with other self costs. The new tree keeps the arrays. */
    public TopDownTree reweighted(Measure measure, long[] selfByNode, int[] selfCountByNode) {
        return new TopDownTree(shape, measure, selfByNode, selfCountByNode);
    }

    /** The node in which a stack ends; {@link #NONE} if a transform dropped it. */
    public int nodeOfStack(int stack) {
        return shape.nodeOfStack(stack);
    }

    public int size() {
        return totals.length;
    }

    /** The first id after a node's descendants. */
    public int subtreeEnd(int node) {
        return shape.subtreeEnds[node];
    }

    /** The node in which a row ends. The rows must come from a query with this tree's cost and shape. */
    public int nodeOf(SelectedRows rows, int row) {
        return shape.nodeOfStack(rows.stack(row));
    }

    /** The nodes of these functions that have rows and lie under none of them, so that each row counts once. */
    public int[] outermost(BitSet functions) {
        return Arrays.stream(shape.outermost(functions))
                .filter(node -> totalCounts[node] > 0)
                .toArray();
    }

    @Override
    public int[] heaviestPlaces(BitSet functions, int limit) {
        return heaviest(outermost(functions), limit);
    }

    @Override
    public IntPredicate nodesOf(SelectedRows rows) {
        BitSet nodes = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            for (int node = nodeOf(rows, row); node > ROOT && !nodes.get(node); node = parent(node)) {
                nodes.set(node);
            }
        }
        return nodes::get;
    }

    @Override
    public boolean isTopDown() {
        return true;
    }

    @Override
    public long bytes() {
        return 24L * size();
    }

    @Override
    public int parent(int node) {
        return shape.parents[node];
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
    public int key(int node) {
        return shape.nodeKeys[node];
    }

    @Override
    int evidence(int node) {
        return shape.evidence[node];
    }
}
