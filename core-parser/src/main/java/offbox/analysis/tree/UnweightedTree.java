package offbox.analysis.tree;

import static offbox.analysis.tree.PrefixTree.ROOT;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import offbox.tasks.Cancellation;
import offbox.tasks.Sized;

/**
 * A top-down tree without weights, which filters leave alone. Nodes are in depth-first order and siblings in the order
 * of their names, so a subtree is a range of ids.
 */
public final class UnweightedTree implements Sized {
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Found(BitSet functions, int[] nodes) {}

    final NodeKeys keys;
    final int[] parents;
    final int[] nodeKeys;
    final int[] subtreeEnds;
    final byte[] evidence;

    /** Each key's place among siblings. */
    final int[] ranks;

    /** By node of the {@link ShapedStacks}. */
    private final int[] places;

    /** By stack plus one. */
    private final int[] nodeOfStack;

    /** The selected function stays while filters change, and several panes ask for it each time. */
    private volatile Found lastFound = new Found(new BitSet(), new int[0]);

    public UnweightedTree(ShapedStacks stacks) {
        keys = stacks.keys;
        ranks = keys.ranks();
        PrefixTree tree = stacks.tree;
        int size = tree.size();
        int[] sizes = new int[size];
        places = depthFirstPlaces(tree, ranks, sizes);
        parents = new int[size];
        nodeKeys = new int[size];
        subtreeEnds = new int[size];
        evidence = new byte[size];
        for (int node = 0; node < size; node++) {
            Cancellation.checkAt(node);
            int place = places[node];
            parents[place] = node == ROOT ? CallTree.NONE : places[tree.parent(node)];
            nodeKeys[place] = tree.key(node);
            subtreeEnds[place] = place + sizes[node];
            evidence[place] = stacks.evidence[node];
        }
        nodeOfStack = stacks.placed(places);
    }

    /** The same nodes, for stacks that differ only in that more of them are dropped. */
    public UnweightedTree(UnweightedTree nodes, ShapedStacks stacks) {
        nodeOfStack = stacks.placed(nodes.places);
        keys = nodes.keys;
        parents = nodes.parents;
        nodeKeys = nodes.nodeKeys;
        subtreeEnds = nodes.subtreeEnds;
        evidence = nodes.evidence;
        ranks = nodes.ranks;
        places = nodes.places;
    }

    /** Fills in the sizes of subtrees on the way. Each step is a plain pass, as a stack may be too deep to recurse. */
    private static int[] depthFirstPlaces(PrefixTree tree, int[] ranks, int[] sizes) {
        int size = tree.size();
        int[] keys = new int[size];
        for (int node = size - 1; node > ROOT; node--) {
            sizes[tree.parent(node)] += ++sizes[node];
            keys[node] = ranks[tree.key(node)] + 1;
        }
        sizes[ROOT]++;
        int[] places = new int[size];
        int[] taken = new int[size];
        int[] order = CountingSort.order(keys, new int[ranks.length + 1]);
        Cancellation.check();
        for (int at = 1; at < size; at++) {
            int node = order[at];
            places[node] = taken[tree.parent(node)] + 1;
            taken[tree.parent(node)] += sizes[node];
        }
        for (int node = 1; node < size; node++) {
            places[node] += places[tree.parent(node)];
        }
        return places;
    }

    int size() {
        return parents.length;
    }

    /** The node in which a stack ends; {@link CallTree#NONE} if a transform dropped it. */
    int nodeOfStack(int stack) {
        return nodeOfStack[stack + 1];
    }

    /** The nodes of these functions that lie under none of them, ascending. */
    int[] outermost(BitSet functions) {
        IntArrayList found = new IntArrayList();
        int end = 0;
        for (int node : nodesOf(functions)) {
            if (node >= end) {
                found.add(node);
                end = subtreeEnds[node];
            }
        }
        return found.toIntArray();
    }

    /** All nodes of these functions, ascending. Not to be changed. */
    int[] nodesOf(BitSet functions) {
        Found last = lastFound;
        if (!last.functions().equals(functions)) {
            IntArrayList found = new IntArrayList();
            for (int node = 1; node < size(); node++) {
                if (functions.get(keys.function(nodeKeys[node]))) {
                    found.add(node);
                }
            }
            last = new Found((BitSet) functions.clone(), found.toIntArray());
            lastFound = last;
        }
        return last.nodes();
    }

    @Override
    public long bytes() {
        return 17L * size() + 4L * nodeOfStack.length;
    }
}
