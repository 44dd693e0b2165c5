package offbox.analysis.tree;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.Groups;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.StackFrame;
import offbox.tasks.Sized;
import org.jspecify.annotations.Nullable;

/**
 * A weighted tree of functions: top-down, bottom-up, or the callers or callees of one function. A node is an int. An
 * inlined function and a called one are different nodes. Any thread may read a tree.
 */
public abstract sealed class CallTree implements Sized permits TopDownTree, LazyTree {
    public static final int ROOT = 0;
    public static final int NONE = -1;

    final UnweightedTree shape;

    /** Those of a split. Their keys follow the keys of {@link #shape}. */
    final @Nullable Groups groups;

    private final Measure measure;

    CallTree(UnweightedTree shape, @Nullable Groups groups, Measure measure) {
        this.shape = shape;
        this.groups = groups;
        this.measure = measure;
    }

    /** One node of a {@link #path}, free of ids. */
    public record Step(String name, @Nullable String binary, boolean inlined) {}

    /** {@link #NONE} for the root. */
    public abstract int parent(int node);

    /**
     * The children that have rows, in the order of their names. In any tree but the top-down one the first call for a
     * node takes time in proportion to the stacks through it.
     */
    public abstract int[] children(int node);

    /** Cheap in every tree. */
    public abstract boolean hasChildren(int node);

    public abstract long total(int node);

    /** The cost of the rows whose innermost frame this is. */
    public abstract long self(int node);

    /** How many rows make up {@link #total}. */
    public abstract int totalCount(int node);

    /** How many rows make up {@link #self}. */
    public abstract int selfCount(int node);

    abstract int key(int node);

    abstract int evidence(int node);

    /** Whether a node's {@link #path} reads from a thread's start to a callee. */
    public abstract boolean isTopDown();

    /**
     * Where these functions cost the most, the heaviest place first: top-down among their outermost calls, and else
     * directly under the root.
     */
    public abstract int[] heaviestPlaces(BitSet functions, int limit);

    /** Tells the nodes through which some rows pass. These must be of this tree's cost and shape. */
    public abstract IntPredicate nodesOf(SelectedRows rows);

    @Override
    public abstract long bytes();

    final int[] heaviest(int[] nodes, int limit) {
        IntArrays.stableSort(nodes, (one, other) -> Long.compare(total(other), total(one)));
        return Arrays.copyOf(nodes, Math.min(limit, nodes.length));
    }

    final int keyOfGroup(int group) {
        return shape.keys.count() + group;
    }

    public final Measure measure() {
        return measure;
    }

    public final FunctionTable functions() {
        return shape.keys.functions();
    }

    /** An id of {@link #functions()}; {@link FunctionTable#NONE} for a process, thread or CPU, and for "all". */
    public final int function(int node) {
        int key = key(node);
        return key == PrefixTree.NO_KEY || key >= keyOfGroup(0) ? FunctionTable.NONE : shape.keys.function(key);
    }

    /** Known only in {@link Analysis#topDownByFrame}, and not for the root or a collapsed binary. */
    public final @Nullable StackFrame frame(int node) {
        return function(node) == FunctionTable.NONE ? null : shape.keys.frame(key(node));
    }

    public final boolean inlined(int node) {
        return function(node) != FunctionTable.NONE && shape.keys.inlined(key(node));
    }

    /** Whether only stack repair put frames here: in the whole recording no sample was unwound through this path. */
    public final boolean inferred(int node) {
        return evidence(node) == ShapedStacks.INFERRED;
    }

    /** Whether repair put some of the recording's frames here, and unwinding found others. */
    public final boolean partlyInferred(int node) {
        return evidence(node) == (ShapedStacks.INFERRED | ShapedStacks.UNWOUND);
    }

    /** The function's short name, the name of the process, thread or CPU, or "all". */
    public final String name(int node) {
        int key = key(node);
        if (groups != null && key >= keyOfGroup(0)) {
            return groups.name(key - keyOfGroup(0));
        }
        return key == PrefixTree.NO_KEY
                ? "all"
                : functions().get(function(node)).name();
    }

    public final String fullName(int node) {
        int function = function(node);
        return function == FunctionTable.NONE
                ? name(node)
                : functions().get(function).fullName();
    }

    /** 0 for the root. It walks up the tree. */
    public final int depth(int node) {
        int depth = 0;
        for (int at = node; at != ROOT; at = parent(at)) {
            depth++;
        }
        return depth;
    }

    /** The nodes from the root down to this one, both included. */
    public final int[] lineage(int node) {
        int[] nodes = new int[depth(node) + 1];
        int at = node;
        for (int depth = nodes.length - 1; depth > 0; depth--, at = parent(at)) {
            nodes[depth] = at;
        }
        return nodes;
    }

    /** The first child with the largest total, or {@link #NONE}. */
    public final int heaviestChild(int node) {
        int heaviest = NONE;
        for (int child : children(node)) {
            if (heaviest == NONE || total(child) > total(heaviest)) {
                heaviest = child;
            }
        }
        return heaviest;
    }

    public final Step step(int node) {
        int function = function(node);
        String binary = function == FunctionTable.NONE
                ? null
                : functions().ref(function).binary();
        return new Step(fullName(node), binary, inlined(node));
    }

    /** The way from below the root to a node. It finds the node again after a filter, a transform or a reload. */
    public final List<Step> path(int node) {
        List<Step> path = new ArrayList<>();
        for (int at = node; at != ROOT; at = parent(at)) {
            path.add(step(at));
        }
        Collections.reverse(path);
        return path;
    }

    /** The deepest node on a path that this tree has; at least the root. */
    public final int find(List<Step> path) {
        int node = ROOT;
        for (Step step : path) {
            int child = child(node, step);
            if (child == NONE) {
                break;
            }
            node = child;
        }
        return node;
    }

    /** The child that a step leads to, or {@link #NONE}. */
    public final int child(int node, Step step) {
        for (int child : children(node)) {
            if (fullName(child).equals(step.name()) && step(child).equals(step)) {
                return child;
            }
        }
        return NONE;
    }
}
