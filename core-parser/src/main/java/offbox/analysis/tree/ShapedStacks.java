package offbox.analysis.tree;

import static offbox.analysis.tree.PrefixTree.ROOT;

import java.util.Arrays;
import java.util.BitSet;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Transform;
import offbox.profile.CodeKind;
import offbox.profile.StackTable;
import offbox.tasks.Cancellation;
import offbox.tasks.Sized;

/** A profile's stacks after the switches and transforms of a {@link Shape}: a tree, and where each stack ends in it. */
public final class ShapedStacks implements Sized {
    public static final int DROPPED = -1;

    /** Bits of {@link #evidence}: some frame of the node was unwound; some frame was inferred by repair. */
    static final byte UNWOUND = 1;

    static final byte INFERRED = 2;

    final NodeKeys keys;
    final PrefixTree tree;
    final byte[] evidence;
    private final int[] nodeOfStack;

    ShapedStacks(NodeKeys keys, PrefixTree tree, byte[] evidence, int[] nodeOfStack) {
        this.keys = keys;
        this.tree = tree;
        this.evidence = evidence;
        this.nodeOfStack = nodeOfStack;
    }

    /**
     * Applies a shape's switches, and none of its transforms.
     *
     * @param byName join functions of the same short name, as folded stacks cannot tell them apart
     */
    public static ShapedStacks of(StackTable stacks, NodeKeys keys, Shape shape, boolean byName) {
        ShapedStacks switched = new Switches(stacks, keys, shape, byName ? keys.namesakes() : new int[0]).apply();
        return shape.runtime() ? switched : switched.withoutRuntime();
    }

    /** The node in which a stack ends, or {@link #DROPPED}. A row without a stack ends in the root. */
    public int node(int stack) {
        return nodeOfStack[stack + 1];
    }

    /** By stack plus one, the place of its node; {@link CallTree#NONE} if it is dropped. */
    int[] placed(int[] places) {
        int[] placed = new int[nodeOfStack.length];
        for (int at = 0; at < placed.length; at++) {
            placed[at] = nodeOfStack[at] == DROPPED ? CallTree.NONE : places[nodeOfStack[at]];
        }
        return placed;
    }

    public ShapedStacks transformed(Transform transform) {
        BitSet targets = keys.functions().targetsOf(transform);
        return switch (transform.kind()) {
            case FOCUS -> focused(targets);
            case DROP -> dropped(targets);
            case MERGE -> merged(targets);
            case COLLAPSE_RECURSION -> withoutRecursion(targets);
            case COLLAPSE_BINARY -> collapsed(targets);
        };
    }

    private ShapedStacks focused(BitSet targets) {
        Rewrite next = new Rewrite();
        next.moved[ROOT] = DROPPED;
        for (int node = 1; node < tree.size(); node++) {
            int parent = next.parentOf(node);
            if (parent == DROPPED && !targets.get(function(node))) {
                next.moved[node] = DROPPED;
            } else {
                next.keep(node, parent == DROPPED ? ROOT : parent, tree.key(node));
            }
        }
        return next.finish();
    }

    /** The tree stays as it is: like those that a filter empties, the nodes of dropped stacks just get no rows. */
    private ShapedStacks dropped(BitSet targets) {
        boolean[] gone = new boolean[tree.size()];
        byte[] left = new byte[tree.size()];
        for (int node = 1; node < gone.length; node++) {
            gone[node] = gone[tree.parent(node)] || targets.get(function(node));
            left[node] = gone[node] ? 0 : evidence[node];
        }
        int[] nodes = nodeOfStack.clone();
        for (int at = 0; at < nodes.length; at++) {
            if (nodes[at] != DROPPED && gone[nodes[at]]) {
                nodes[at] = DROPPED;
            }
        }
        return new ShapedStacks(keys, tree, left, nodes);
    }

    /** Only below the callers of the targets can two nodes become one, so no others need be looked up. */
    private ShapedStacks merged(BitSet targets) {
        boolean[] mayJoin = new boolean[tree.size()];
        for (int node = 1; node < tree.size(); node++) {
            if (targets.get(function(node))) {
                mayJoin[tree.parent(node)] = true;
            }
        }
        Rewrite next = new Rewrite();
        for (int node = 1; node < tree.size(); node++) {
            if (!mayJoin[tree.parent(node)]) {
                next.keepAsNew(node);
                continue;
            }
            mayJoin[node] = true;
            if (targets.get(function(node))) {
                next.moved[node] = next.parentOf(node);
            } else {
                next.keep(node, next.parentOf(node), tree.key(node));
            }
        }
        return next.finish();
    }

    /** A stack without managed code, such as a collector's, keeps its runtime frames: it has no others. */
    private ShapedStacks withoutRuntime() {
        Rewrite next = new Rewrite(2 * tree.size());
        // For each old node, where its stack ends without runtime frames.
        int[] bare = new int[tree.size()];
        boolean[] managed = new boolean[tree.size()];
        for (int node = 1; node < tree.size(); node++) {
            int parent = tree.parent(node);
            CodeKind kind = keys.functions().kind(function(node));
            managed[node] = managed[parent] || kind == CodeKind.MANAGED;
            if (kind == CodeKind.RUNTIME) {
                next.moved[node] = bare[parent];
            } else {
                next.keep(node, bare[parent], tree.key(node));
            }
            bare[node] = next.moved[node];
            if (!managed[node]) {
                next.keep(node, next.parentOf(node), tree.key(node));
            }
        }
        return next.finish();
    }

    private ShapedStacks withoutRecursion(BitSet targets) {
        Rewrite next = new Rewrite();
        // For each old node, the new node of the target that it runs under; the root if there is none.
        int[] outermost = new int[tree.size()];
        for (int node = 1; node < tree.size(); node++) {
            int outer = outermost[tree.parent(node)];
            boolean target = targets.get(function(node));
            if (target && outer != ROOT) {
                // Going by the frame, the inner call takes the outer one's place, so that its line keeps the cost.
                boolean sameFunction = keys.function(next.built.key(outer)) == function(node);
                boolean replaces = !sameFunction || keys.frame(tree.key(node)) != null;
                next.keep(node, next.built.parent(outer), replaces ? tree.key(node) : next.built.key(outer));
            } else {
                next.keep(node, next.parentOf(node), tree.key(node));
            }
            outermost[node] = target ? next.moved[node] : outer;
        }
        return next.finish();
    }

    private ShapedStacks collapsed(BitSet targets) {
        Rewrite next = new Rewrite();
        for (int node = 1; node < tree.size(); node++) {
            int parent = next.parentOf(node);
            int function = function(node);
            boolean target = targets.get(function);
            int key = target ? keys.ofBinary(keys.functions().get(function).binary()) : tree.key(node);
            boolean sameRun = target && next.built.key(parent) == key;
            next.keep(node, sameRun ? next.built.parent(parent) : parent, key);
        }
        return next.finish();
    }

    /** With the functions of the same short name joined. */
    public ShapedStacks byName() {
        int[] renamed = keys.namesakes();
        Rewrite next = new Rewrite();
        for (int node = 1; node < tree.size(); node++) {
            next.keep(node, next.parentOf(node), renamed[tree.key(node)]);
        }
        return next.finish();
    }

    @Override
    public long bytes() {
        return 4L * nodeOfStack.length + 9L * tree.size();
    }

    private int function(int node) {
        return keys.function(tree.key(node));
    }

    /** A new tree in the making, and where each old node went. */
    private final class Rewrite {
        final PrefixTree built;
        final int[] moved = new int[tree.size()];
        private final byte[] joinedEvidence;

        Rewrite() {
            this(tree.size());
        }

        Rewrite(int mostNodes) {
            built = new PrefixTree(mostNodes);
            joinedEvidence = new byte[mostNodes];
        }

        int parentOf(int node) {
            return moved[tree.parent(node)];
        }

        void keep(int node, int parent, int key) {
            Cancellation.checkAt(node);
            moved[node] = built.child(parent, key);
            joinedEvidence[moved[node]] |= evidence[node];
        }

        /** For a node that no other can become one with. */
        void keepAsNew(int node) {
            Cancellation.checkAt(node);
            moved[node] = built.add(parentOf(node), tree.key(node));
            joinedEvidence[moved[node]] = evidence[node];
        }

        ShapedStacks finish() {
            int[] nodes = new int[nodeOfStack.length];
            for (int at = 0; at < nodes.length; at++) {
                nodes[at] = nodeOfStack[at] == DROPPED ? DROPPED : moved[nodeOfStack[at]];
            }
            built.finish();
            return new ShapedStacks(keys, built, Arrays.copyOf(joinedEvidence, built.size()), nodes);
        }
    }
}
