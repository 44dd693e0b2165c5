package offbox.analysis.tree;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.Groups;
import offbox.analysis.rows.SelectedRows;
import org.jspecify.annotations.Nullable;

/** A tree whose nodes are made as far as somebody looks, since all of them would outgrow the profile many times. */
public abstract sealed class LazyTree extends CallTree permits CallerTree, CalleeTree, SplitTree {
    private static final int[] NOTHING = {};
    private static final int BYTES_PER_NODE = 80;

    /** While a node is expanded: by key, the child that takes it. */
    private final @Nullable Node[] childOfKey;

    /** Replaced when it grows, so that reading needs no lock. */
    private volatile Node[] nodes = new Node[64];

    private int size;

    static final class Node {
        final int parent;
        final int key;
        long total;
        long self;
        int totalCount;
        int selfCount;
        int evidence;
        boolean hasChildren;

        /** What the subclass needs to make its children. */
        int[] members = NOTHING;

        int memberCount;
        volatile int @Nullable [] children;

        private Node(int parent, int key) {
            this.parent = parent;
            this.key = key;
        }

        void remember(int member) {
            if (memberCount == members.length) {
                members = Arrays.copyOf(members, Math.max(2, memberCount * 2));
            }
            members[memberCount++] = member;
        }

        void forget() {
            members = NOTHING;
        }
    }

    LazyTree(UnweightedTree shape, @Nullable Groups groups, Measure measure, int rootKey) {
        super(shape, groups, measure);
        childOfKey = new Node[keyOfGroup(groups == null ? 0 : groups.count())];
        append(new Node(NONE, rootKey));
    }

    /** Asks {@link #childFor} for each child of a node, and fills it in. */
    abstract void addChildren(int id, Node node);

    final Node node(int id) {
        return nodes[id];
    }

    final Node childFor(int parent, int key) {
        Node child = childOfKey[key];
        if (child == null) {
            child = new Node(parent, key);
            childOfKey[key] = child;
            append(child);
        }
        return child;
    }

    @Override
    public final int[] children(int node) {
        int[] children = nodes[node].children;
        return (children != null ? children : expand(node)).clone();
    }

    private synchronized int[] expand(int id) {
        Node node = nodes[id];
        int[] known = node.children;
        if (known != null) {
            return known;
        }
        int first = size;
        addChildren(id, node);
        long[] byRank = new long[size - first];
        for (int child = first; child < size; child++) {
            int key = nodes[child].key;
            childOfKey[key] = null;
            byRank[child - first] = ((long) (key < shape.ranks.length ? shape.ranks[key] : key) << 32) | child;
        }
        Arrays.sort(byRank);
        int[] children = new int[byRank.length];
        for (int at = 0; at < children.length; at++) {
            children[at] = (int) byRank[at];
        }
        node.children = children;
        return children;
    }

    private synchronized void append(Node node) {
        Node[] all = size == nodes.length ? Arrays.copyOf(nodes, size * 2) : nodes;
        all[size++] = node;
        nodes = all;
    }

    @Override
    public boolean isTopDown() {
        return false;
    }

    @Override
    public int[] heaviestPlaces(BitSet functions, int limit) {
        return heaviest(
                Arrays.stream(children(ROOT))
                        .filter(node -> function(node) != FunctionTable.NONE && functions.get(function(node)))
                        .toArray(),
                limit);
    }

    /** Going by the function alone. */
    @Override
    public IntPredicate nodesOf(SelectedRows rows) {
        BitSet seen = new BitSet();
        BitSet functions = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            for (int node = shape.nodeOfStack(rows.stack(row));
                    node > ROOT && !seen.get(node);
                    node = shape.parents[node]) {
                seen.set(node);
                functions.set(shape.keys.function(shape.nodeKeys[node]));
            }
        }
        return node -> function(node) != FunctionTable.NONE && functions.get(function(node));
    }

    @Override
    public long bytes() {
        return (long) BYTES_PER_NODE * nodes.length + 4L * childOfKey.length;
    }

    @Override
    public final int parent(int node) {
        return nodes[node].parent;
    }

    @Override
    public final boolean hasChildren(int node) {
        return nodes[node].hasChildren;
    }

    @Override
    public final long total(int node) {
        return nodes[node].total;
    }

    @Override
    public final long self(int node) {
        return nodes[node].self;
    }

    @Override
    public final int totalCount(int node) {
        return nodes[node].totalCount;
    }

    @Override
    public final int selfCount(int node) {
        return nodes[node].selfCount;
    }

    @Override
    public final int key(int node) {
        return nodes[node].key;
    }

    @Override
    final int evidence(int node) {
        return nodes[node].evidence;
    }
}
