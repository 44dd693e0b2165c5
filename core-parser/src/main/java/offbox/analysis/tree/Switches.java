package offbox.analysis.tree;

import static offbox.analysis.tree.PrefixTree.ROOT;

import offbox.analysis.query.MyCode;
import offbox.analysis.query.Shape;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/** Makes the tree of a profile's stacks under the switches of a {@link Shape}: kernel, inlined frames and own code. */
final class Switches {
    private static final int STACKS_AT_ONCE = 128;

    private final StackTable stacks;
    private final NodeKeys keys;
    private final FunctionTable functions;
    private final Shape shape;
    private final int[] renamed;
    private final @Nullable ForeignFrames foreign;

    // Settled once for each frame, so that the pass over the stacks reads nothing but small arrays.
    private final int[] keyOfFrame;
    private final byte[] evidenceOfFrame;
    private final boolean[] onlyAsRoot;
    private final boolean[] mayContinue;

    private final PrefixTree tree;
    private final byte[] evidence;

    /** By stack id plus one. */
    private final int[] nodes;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    /** @param renamed for each key the one that stands for it, or nothing */
    Switches(StackTable stacks, NodeKeys keys, Shape shape, int[] renamed) {
        this.stacks = stacks;
        this.keys = keys;
        this.shape = shape;
        this.renamed = renamed;
        functions = keys.functions();
        MyCode myCode = shape.myCode();
        foreign = myCode == null ? null : new ForeignFrames(stacks, functions, myCode);
        keyOfFrame = new int[stacks.frames().size()];
        evidenceOfFrame = new byte[keyOfFrame.length];
        onlyAsRoot = new boolean[keyOfFrame.length];
        mayContinue = new boolean[keyOfFrame.length];
        tree = new PrefixTree(stacks.size());
        evidence = new byte[stacks.size() + 1];
        nodes = new int[stacks.size() + 1];
    }

    ShapedStacks apply() {
        for (int frame = 0; frame < keyOfFrame.length; frame++) {
            settle(frame);
        }
        for (int stack = 0; stack < stacks.size(); stack += STACKS_AT_ONCE) {
            Cancellation.checkAt(stack);
            addAll(stack, Math.min(stacks.size(), stack + STACKS_AT_ONCE));
        }
        if (foreign != null) {
            gatherOtherCode();
        }
        tree.finish();
        return new ShapedStacks(keys, tree, evidence, nodes);
    }

    private void settle(int id) {
        StackFrame frame = stacks.frames().get(id);
        // A stack of kernel frames alone keeps one, so that its cost still has a name.
        onlyAsRoot[id] = !shape.kernel() && functions.inKernel(frame.function());
        int key = onlyAsRoot[id] ? keys.ofBinary(functions.get(frame.function()).binary()) : keys.ofFrame(id);
        mayContinue[id] = frame.symbol() != null && keys.frame(key) == null;
        boolean hidden = frame.inlined() && !shape.inlined();
        keyOfFrame[id] = hidden ? PrefixTree.NO_KEY : renamed.length == 0 ? key : renamed[key];
        evidenceOfFrame[id] = frame.inferred() ? ShapedStacks.INFERRED : ShapedStacks.UNWOUND;
    }

    private void addAll(int from, int to) {
        if (tree.outgrowsTheCache()) {
            fetch(from, to);
        }
        for (int stack = from; stack < to; stack++) {
            add(stack);
        }
    }

    /** A parent among these very stacks still has the root, for which nothing need be fetched. */
    private void fetch(int from, int to) {
        int sum = 0;
        for (int stack = from; stack < to; stack++) {
            sum += tree.fetch(nodes[stacks.parent(stack) + 1]);
        }
        fetched += sum;
    }

    private void add(int stack) {
        int parent = nodes[stacks.parent(stack) + 1];
        int frame = stacks.frameId(stack);
        boolean hidden = keyOfFrame[frame] == PrefixTree.NO_KEY;
        if ((foreign != null && foreign.hides(stack, hidden))
                || hidden
                || (parent != ROOT && mayContinue[frame] && continuesCaller(stack))
                || (parent != ROOT && onlyAsRoot[frame] && !isHole(parent))) {
            nodes[stack + 1] = parent;
        } else {
            int node = tree.child(parent, keyOfFrame[frame]);
            evidence[node] |= evidenceOfFrame[frame];
            nodes[stack + 1] = node;
        }
    }

    private boolean continuesCaller(int stack) {
        int caller = stacks.parent(stack);
        return keyOfFrame[stacks.frameId(caller)] != PrefixTree.NO_KEY
                && stacks.frame(stack).continues(stacks.frame(caller));
    }

    private boolean isHole(int node) {
        return functions.isHole(keys.function(tree.key(node)));
    }

    private void gatherOtherCode() {
        for (int at = 1; at < nodes.length; at++) {
            if (nodes[at] == ROOT) {
                nodes[at] = tree.child(ROOT, keys.ofOtherCode());
                evidence[nodes[at]] = ShapedStacks.UNWOUND;
            }
        }
    }
}
