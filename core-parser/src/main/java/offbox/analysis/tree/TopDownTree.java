package offbox.analysis.tree;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.rows.StackSums;
import offbox.profile.StackTable;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/**
 * The tree from callers to callees. Ids are in depth-first order, so a subtree is the range up to {@link #subtreeEnd}.
 * A filter changes weights but no id, so nodes without rows are there too; {@link #children} passes over them.
 */
public final class TopDownTree extends CallTree implements NodeCosts {
    private static final int BATCH = 512;

    // CostChanges slow a pass over all nodes down, so they pay only for few rows in a tree of many.
    private static final int MANY_NODES = 1 << 20;
    private static final int NODES_PER_CHANGE = 4;

    /** The sums of the self costs of all nodes before each one. Any node's total is then one difference. */
    private final long[] weights;

    private final int[] counts;

    /** If there are any, the sums are another tree's, and these come on top. */
    private final @Nullable CostChanges changes;

    /** Each node's self cost is in the place after its own, until {@link #accumulated}. */
    private TopDownTree(UnweightedTree shape, Measure measure) {
        super(shape, null, measure);
        weights = new long[shape.size() + 1];
        counts = new int[weights.length];
        changes = null;
    }

    private TopDownTree(TopDownTree like, long[] weights, int[] counts, @Nullable CostChanges changes) {
        super(like.shape, null, like.measure());
        this.weights = weights;
        this.counts = counts;
        this.changes = changes;
    }

    public static TopDownTree of(UnweightedTree shape, SelectedRows rows) {
        TopDownTree tree = new TopDownTree(shape, rows.measure());
        tree.add(rows, 1);
        return tree.accumulated();
    }

    /** The tree of most of this one's rows, which must be all of their cost. */
    public TopDownTree of(SelectedRows.Rest rest) {
        if (size() > MANY_NODES && rest.less().size() < size() / NODES_PER_CHANGE) {
            return new TopDownTree(this, weights, counts, new CostChanges(shape, rest));
        }
        TopDownTree tree = new TopDownTree(shape, measure());
        tree.add(rest.less(), -1);
        tree.add(rest.clipped(), 1);
        return tree.accumulatedOnto(this);
    }

    /** The same costs, in the form that is quickest to ask for the totals of all nodes. */
    public TopDownTree forFullPass() {
        if (changes == null) {
            return this;
        }
        TopDownTree tree = new TopDownTree(this, weights.clone(), counts.clone(), null);
        changes.addTo(tree.weights, tree.counts);
        return tree;
    }

    private void add(StackSums sums, int from, int to, int sign) {
        for (int stack = from; stack < to; stack++) {
            int after = shape.nodeOfStack(stack) + 1;
            weights[after] += sign * sums.weight(stack);
            counts[after] += sign * sums.count(stack);
        }
    }

    /** Whether these rows reach their nodes by way of {@link SelectedRows#byStack}. */
    public static boolean sumsByStack(SelectedRows rows) {
        return rows.size() > rows.profile().stacks().size();
    }

    private void add(SelectedRows rows, int sign) {
        int stacks = rows.profile().stacks().size();
        if (sumsByStack(rows)) {
            StackSums sums = rows.byStack();
            for (int first = StackTable.NONE; first < stacks; first += BATCH) {
                Cancellation.checkAt(first + 1);
                add(sums, first, Math.min(stacks, first + BATCH), sign);
            }
            return;
        }
        for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
            add(batch.stacks(), batch.weights(), batch.size(), sign);
        }
    }

    /** In two loops, so that the cache misses of each overlap. The stacks are turned into places. */
    private void add(int[] stacks, long[] rowWeights, int count, int sign) {
        for (int at = 0; at < count; at++) {
            stacks[at] = shape.nodeOfStack(stacks[at]) + 1;
        }
        for (int at = 0; at < count; at++) {
            weights[stacks[at]] += sign * rowWeights[at];
            counts[stacks[at]] += sign;
        }
    }

    private TopDownTree accumulated() {
        for (int at = 1; at < weights.length; at++) {
            weights[at] += weights[at - 1];
            counts[at] += counts[at - 1];
        }
        return this;
    }

    private TopDownTree accumulatedOnto(TopDownTree base) {
        long weight = 0;
        int count = 0;
        for (int at = 1; at < weights.length; at++) {
            weight += weights[at];
            count += counts[at];
            weights[at] = base.weights[at] + weight;
            counts[at] = base.counts[at] + count;
        }
        return this;
    }

    /** Without rows, for {@link #reweighted}. */
    public static TopDownTree weightless(UnweightedTree shape, Measure measure) {
        return new TopDownTree(shape, measure);
    }

    /** The same nodes with other self costs. */
    public TopDownTree reweighted(Measure measure, long[] selfByNode, int[] selfCountByNode) {
        TopDownTree tree = new TopDownTree(shape, measure);
        System.arraycopy(selfByNode, 0, tree.weights, 1, size());
        System.arraycopy(selfCountByNode, 0, tree.counts, 1, size());
        return tree.accumulated();
    }

    /** The node in which a stack ends; {@link #NONE} if a transform dropped it. */
    public int nodeOfStack(int stack) {
        return shape.nodeOfStack(stack);
    }

    public int size() {
        return shape.size();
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
                .filter(node -> totalCount(node) > 0)
                .toArray();
    }

    /** The nodes of a function that have rows, ascending. */
    public int[] nodesOf(int function) {
        return Arrays.stream(shape.nodesOf(FunctionTable.only(function)))
                .filter(node -> totalCount(node) > 0)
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
        return 12L * size();
    }

    @Override
    public int parent(int node) {
        return shape.parents[node];
    }

    @Override
    public int[] children(int node) {
        int count = 0;
        for (int child = node + 1; child < subtreeEnd(node); child = subtreeEnd(child)) {
            count += totalCount(child) > 0 ? 1 : 0;
        }
        int[] children = new int[count];
        for (int child = node + 1, at = 0; at < count; child = subtreeEnd(child)) {
            if (totalCount(child) > 0) {
                children[at++] = child;
            }
        }
        return children;
    }

    @Override
    public boolean hasChildren(int node) {
        return count(node + 1, subtreeEnd(node)) > 0;
    }

    @Override
    public long total(int node) {
        return weight(node, subtreeEnd(node));
    }

    @Override
    public long self(int node) {
        return weights[node + 1] - weights[node] + (changes == null ? 0 : changes.self(node));
    }

    @Override
    public int totalCount(int node) {
        return count(node, subtreeEnd(node));
    }

    @Override
    public int selfCount(int node) {
        return counts[node + 1] - counts[node] + (changes == null ? 0 : changes.selfCount(node));
    }

    private long weight(int from, int to) {
        return weights[to] - weights[from] + (changes == null ? 0 : changes.weight(from, to));
    }

    private int count(int from, int to) {
        return counts[to] - counts[from] + (changes == null ? 0 : changes.count(from, to));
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
