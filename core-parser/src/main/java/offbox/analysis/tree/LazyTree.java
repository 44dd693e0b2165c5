package offbox.analysis.tree;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A tree read off the top-down one as far as somebody looks: in full, a bottom-up tree has a node for nearly every
 * frame of every distinct stack. Each node holds the top-down nodes that it joins until its children take them over.
 */
public final class LazyTree extends CallTree {
    private enum Direction {
        BOTTOM_UP,
        CALLERS,
        CALLEES
    }

    private static final int[] NOTHING = {};

    private final TopDownTree source;
    private final Direction direction;
    /** While a node is expanded: by label, the child that takes it. */
    private final @Nullable Node[] childOfLabel;

    /** Replaced when it grows, so that reading needs no lock. */
    private volatile Node[] nodes = new Node[64];

    private int size;

    private static final class Node {
        final int parent;
        final int label;
        long total;
        long self;
        int totalCount;
        int selfCount;
        int evidence;
        boolean hasChildren;
        int memberCount;
        /** Pairs of top-down nodes: where the walk stands, and where it began, which gives its weight. */
        int[] members = NOTHING;

        volatile int @Nullable [] children;

        Node(int parent, int label) {
            this.parent = parent;
            this.label = label;
        }
    }

    private LazyTree(TopDownTree source, Direction direction) {
        super(source.skeleton, source.measure());
        this.source = source;
        this.direction = direction;
        childOfLabel = new Node[skeleton.ranks.length];
    }

    public static LazyTree bottomUp(TopDownTree source) {
        LazyTree tree = new LazyTree(source, Direction.BOTTOM_UP);
        Node root = new Node(NONE, PrefixTree.NO_LABEL);
        root.members = new int[2 * Math.min(source.size(), source.totalCount(ROOT))];
        for (int node = 1; node < source.size(); node++) {
            if (source.selfCount(node) > 0) {
                remember(root, node, node);
            }
        }
        root.total = source.total(ROOT);
        root.totalCount = source.totalCount(ROOT);
        root.self = source.self(ROOT);
        root.selfCount = source.selfCount(ROOT);
        root.hasChildren = root.memberCount > 0;
        tree.append(root);
        return tree;
    }

    public static LazyTree around(TopDownTree source, int function, boolean callers) {
        LazyTree tree = new LazyTree(source, callers ? Direction.CALLERS : Direction.CALLEES);
        BitSet only = new BitSet();
        only.set(function);
        Node root = new Node(NONE, function * 2);
        for (int node : source.outermost(only)) {
            tree.join(root, node, node);
        }
        tree.append(root);
        return tree;
    }

    @Override
    public int[] children(int node) {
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
        for (int at = 0; at < node.memberCount; at += 2) {
            int position = node.members[at];
            if (direction == Direction.CALLEES) {
                for (int callee : source.children(position)) {
                    join(childFor(id, callee), callee, callee);
                }
            } else {
                int next = id == ROOT && direction == Direction.BOTTOM_UP ? position : source.parent(position);
                join(childFor(id, next), next, node.members[at + 1]);
            }
        }
        long[] byRank = new long[size - first];
        for (int child = first; child < size; child++) {
            childOfLabel[nodes[child].label] = null;
            byRank[child - first] = ((long) skeleton.ranks[nodes[child].label] << 32) | child;
        }
        Arrays.sort(byRank);
        int[] children = new int[byRank.length];
        for (int at = 0; at < children.length; at++) {
            children[at] = (int) byRank[at];
        }
        node.members = NOTHING;
        node.children = children;
        return children;
    }

    private Node childFor(int parent, int position) {
        int label = source.label(position);
        Node child = childOfLabel[label];
        if (child == null) {
            child = new Node(parent, label);
            childOfLabel[label] = child;
            append(child);
        }
        return child;
    }

    private void join(Node node, int position, int origin) {
        boolean bySelf = direction == Direction.BOTTOM_UP;
        node.total += bySelf ? source.self(origin) : source.total(origin);
        node.totalCount += bySelf ? source.selfCount(origin) : source.totalCount(origin);
        if (position == origin) {
            node.self += source.self(origin);
            node.selfCount += source.selfCount(origin);
        }
        node.evidence |= source.evidence(position);
        if (direction == Direction.CALLEES ? source.hasChildren(position) : source.parent(position) != ROOT) {
            node.hasChildren = true;
            remember(node, position, origin);
        }
    }

    private static void remember(Node node, int position, int origin) {
        if (node.memberCount == node.members.length) {
            node.members = Arrays.copyOf(node.members, Math.max(2, node.memberCount * 2));
        }
        node.members[node.memberCount++] = position;
        node.members[node.memberCount++] = origin;
    }

    private synchronized void append(Node node) {
        Node[] all = size == nodes.length ? Arrays.copyOf(nodes, size * 2) : nodes;
        all[size++] = node;
        nodes = all;
    }

    @Override
    public int parent(int node) {
        return nodes[node].parent;
    }

    @Override
    public boolean hasChildren(int node) {
        return nodes[node].hasChildren;
    }

    @Override
    public long total(int node) {
        return nodes[node].total;
    }

    @Override
    public long self(int node) {
        return nodes[node].self;
    }

    @Override
    public int totalCount(int node) {
        return nodes[node].totalCount;
    }

    @Override
    public int selfCount(int node) {
        return nodes[node].selfCount;
    }

    @Override
    int label(int node) {
        return nodes[node].label;
    }

    @Override
    int evidence(int node) {
        return nodes[node].evidence;
    }
}
