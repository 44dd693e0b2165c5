package offbox.analysis.tree;

import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import offbox.demangle.Node;
import org.jspecify.annotations.Nullable;

/**
 * A tree in which each node has its callers under it. It walks up the top-down tree from many origins at once. A node's
 * members are pairs: where a walk stands, and its origin, which gives its weight.
 */
public final class CallerTree extends LazyTree {
    private final IntToLongFunction weights;
    private final IntUnaryOperator counts;

    /** Under a split each walk ends in the group of its origin. */
    private final @Nullable IntUnaryOperator groupOfOrigin;

    private final boolean bottomUp;
    private final int origins;

    private CallerTree(CallTree source, int rootKey, int origins, IntToLongFunction weights, IntUnaryOperator counts) {
        super(source.shape, source.groups, source.measure(), rootKey);
        this.origins = origins;
        this.weights = weights;
        this.counts = counts;
        groupOfOrigin = source instanceof SplitTree split ? split.entries::group : null;
        bottomUp = rootKey == PrefixTree.NO_KEY;
        if (bottomUp) {
            Node root = node(ROOT);
            root.members = new int[2 * origins];
            root.total = source.total(ROOT);
            root.totalCount = source.totalCount(ROOT);
            root.self = source.self(ROOT);
            root.selfCount = source.selfCount(ROOT);
            root.hasChildren = root.totalCount > root.selfCount;
        }
    }

    /** Under the root, the functions that have cost of their own. */
    public static CallerTree bottomUp(TopDownTree source) {
        CallerTree tree = new CallerTree(
                source,
                PrefixTree.NO_KEY,
                Math.min(source.size(), source.totalCount(ROOT)),
                source::self,
                source::selfCount);
        for (int node = 1; node < source.size(); node++) {
            if (source.selfCount(node) > 0) {
                remember(tree.node(ROOT), node, node);
            }
        }
        return tree;
    }

    public static CallerTree bottomUp(SplitTree source) {
        SplitEntries entries = source.entries;
        CallerTree tree = new CallerTree(
                source,
                PrefixTree.NO_KEY,
                Math.min(entries.size(), source.totalCount(ROOT)),
                entry -> source.weight(entry, entry + 1),
                entry -> source.count(entry, entry + 1));
        for (int entry = 0; entry < entries.size(); entry++) {
            if (source.count(entry, entry + 1) > 0) {
                remember(tree.node(ROOT), entries.leaf(entry), entry);
            }
        }
        return tree;
    }

    /** The function is the root. Of a recursion the outermost call counts. */
    public static CallerTree of(TopDownTree source, int function) {
        int[] calls = source.outermost(FunctionTable.only(function));
        CallerTree tree = new CallerTree(source, function * 2, calls.length, source::total, source::totalCount);
        Node root = tree.node(ROOT);
        for (int call : calls) {
            tree.join(root, call, call);
            root.self += source.self(call);
            root.selfCount += source.selfCount(call);
        }
        return tree;
    }

    @Override
    void addChildren(int id, Node node) {
        boolean atLeaves = id == ROOT && bottomUp;
        for (int at = 0; at < node.memberCount; at += 2) {
            int next = atLeaves ? node.members[at] : shape.parents[node.members[at]];
            int origin = node.members[at + 1];
            Node child = childFor(
                    id,
                    next == ROOT && groupOfOrigin != null
                            ? keyOfGroup(groupOfOrigin.applyAsInt(origin))
                            : shape.nodeKeys[next]);
            join(child, next, origin);
            if (atLeaves) {
                child.self = child.total;
                child.selfCount = child.totalCount;
            }
        }
        node.forget();
    }

    private void join(Node node, int position, int origin) {
        node.total += weights.applyAsLong(origin);
        node.totalCount += counts.applyAsInt(origin);
        node.evidence |= shape.evidence[position];
        if (position != ROOT && (groupOfOrigin != null || shape.parents[position] != ROOT)) {
            node.hasChildren = true;
            remember(node, position, origin);
        }
    }

    private static void remember(Node node, int position, int origin) {
        node.remember(position);
        node.remember(origin);
    }

    @Override
    public long bytes() {
        return super.bytes() + 12L * origins;
    }
}
