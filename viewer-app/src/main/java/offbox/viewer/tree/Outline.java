package offbox.viewer.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.CallTree.Step;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.viewer.tree.TreeRow.Trees;

/**
 * Which nodes of a call tree are open, and the rows that follow from that. A worker makes one, changes it and lists its
 * rows; after that it is only read.
 */
final class Outline {
    /** The hot path goes on while a child has this share of its parent. */
    private static final double HOT_SHARE = 0.25;

    /** The trunk goes on while a node has this share of the whole. */
    private static final double TRUNK_SHARE = 0.9;

    /** Bottom-up, the whole hot path would push all functions but the first out of sight. */
    private static final int FIRST_CALLERS = 3;

    private static final int MOST_MATCHES_OPENED = 30;
    private static final int MOST_NODES_OPENED = 20_000;

    private final Trees trees;
    private final CallTree tree;
    private final BitSet open = new BitSet();
    private int selected = CallTree.NONE;
    private int inSight = CallTree.NONE;

    /** Opened along the hot path, with the place in sight where the cost first divides. */
    Outline(Trees trees) {
        this.trees = trees;
        tree = trees.main();
        open.set(CallTree.ROOT);
        openHotPath(CallTree.ROOT, trees.bottomUp() ? FIRST_CALLERS : Integer.MAX_VALUE);
        inSight = trees.bottomUp() ? CallTree.NONE : endOfTrunk();
    }

    /** With the nodes open that were open before, and under another query also along its hot path. */
    Outline(Trees trees, Outline before) {
        this(trees);
        inSight = CallTree.NONE;
        if (tree.equals(before.tree)) {
            open.clear();
            open.or(before.open);
            selected = before.selected;
            return;
        }
        Deque<int[]> pairs = new ArrayDeque<>(List.of(new int[] {CallTree.ROOT, CallTree.ROOT}));
        while (!pairs.isEmpty()) {
            int[] pair = pairs.pop();
            open.set(pair[1]);
            Map<Step, Integer> children = childrenByStep(tree, pair[1]);
            for (int old : before.tree.children(pair[0])) {
                Integer same = before.open.get(old) ? children.get(before.tree.step(old)) : null;
                if (same != null) {
                    pairs.push(new int[] {old, same});
                }
            }
        }
        if (before.selected != CallTree.NONE) {
            List<Step> path = before.tree.path(before.selected);
            selected = tree.depth(tree.find(path)) == path.size() ? tree.find(path) : CallTree.NONE;
        }
    }

    Trees trees() {
        return trees;
    }

    /** The node whose row is selected, or {@link CallTree#NONE}. */
    int selected() {
        return selected;
    }

    /** A node to scroll to, or {@link CallTree#NONE}. */
    int inSight() {
        return inSight;
    }

    /** Opens a node and the chain below it, down to where the tree branches. */
    void open(List<Step> path) {
        int node = tree.find(path);
        open.set(node);
        for (int[] children = tree.children(node); children.length == 1; children = tree.children(children[0])) {
            open.set(children[0]);
        }
    }

    void close(List<Step> path) {
        open.clear(tree.find(path));
        open.set(CallTree.ROOT);
    }

    void closeAll() {
        open.clear();
        open.set(CallTree.ROOT);
    }

    void openHotPath(List<Step> from) {
        openHotPath(tree.find(from), Integer.MAX_VALUE);
    }

    private void openHotPath(int from, int levels) {
        int node = from;
        open.set(node);
        for (int level = 0; level < levels; level++) {
            int child = tree.heaviestChild(node);
            if (child == CallTree.NONE
                    || (node != CallTree.ROOT && (double) tree.total(child) < HOT_SHARE * (double) tree.total(node))) {
                break;
            }
            node = child;
            open.set(node);
        }
    }

    /** Level by level, as far as {@link #MOST_NODES_OPENED}. */
    void openAll(List<Step> from) {
        Deque<Integer> pending = new ArrayDeque<>(List.of(tree.find(from)));
        for (int count = 0; count + pending.size() < MOST_NODES_OPENED && !pending.isEmpty(); count++) {
            int node = pending.remove();
            open.set(node);
            Arrays.stream(tree.children(node)).forEach(pending::add);
        }
    }

    /** Notes which row the user selected, and opens nothing. */
    void mark(List<Step> path) {
        selected = tree.find(path);
    }

    void select(List<Step> path) {
        mark(path);
        bringSelectionIntoSight();
    }

    /** Selects a function's place on a path if it has one there, and else its heaviest place. */
    void select(FunctionRef function, List<Step> path) {
        int id = tree.functions().find(function);
        int node = trees.bottomUp() ? CallTree.ROOT : tree.find(path);
        while (node != CallTree.ROOT && tree.function(node) != id) {
            node = tree.parent(node);
        }
        selected = node != CallTree.ROOT
                ? node
                : placesOf(tree.functions().findAll(function)).stream()
                        .findFirst()
                        .orElse(CallTree.NONE);
        bringSelectionIntoSight();
    }

    void deselect() {
        selected = CallTree.NONE;
    }

    void openMatches(FunctionSearch search) {
        List<Integer> places = placesOf(search.functionsIn(tree.functions()));
        places.stream().limit(MOST_MATCHES_OPENED).forEach(this::openWayTo);
        inSight = places.isEmpty() ? CallTree.NONE : places.get(0);
    }

    /** Depth first, with siblings in this order. */
    List<TreeRow> rows(Comparator<TreeRow> order) {
        List<TreeRow> rows = new ArrayList<>();
        Deque<TreeRow> pending = new ArrayDeque<>();
        pending.push(new TreeRow(
                trees,
                CallTree.ROOT,
                -1,
                false,
                true,
                Collections.nCopies(trees.others().size(), CallTree.ROOT)));
        while (!pending.isEmpty()) {
            TreeRow row = pending.pop();
            if (row.node() != CallTree.ROOT) {
                rows.add(row);
            }
            List<TreeRow> children = row.open() ? childrenOf(row) : new ArrayList<>();
            children.sort(order);
            for (int at = children.size() - 1; at >= 0; at--) {
                pending.push(children.get(at));
            }
        }
        return rows;
    }

    private List<TreeRow> childrenOf(TreeRow parent) {
        List<Map<Step, Integer>> candidates = new ArrayList<>();
        for (int event = 0; event < trees.others().size(); event++) {
            candidates.add(
                    childrenByStep(trees.others().get(event), parent.twins().get(event)));
        }
        int[] children = tree.children(parent.node());
        boolean chained = children.length == 1 && parent.node() != CallTree.ROOT;
        int level = chained && parent.chained() ? parent.level() : parent.level() + 1;
        List<TreeRow> rows = new ArrayList<>();
        for (int child : children) {
            List<Integer> twins = new ArrayList<>(candidates.size());
            for (Map<Step, Integer> steps : candidates) {
                twins.add(steps.getOrDefault(tree.step(child), CallTree.NONE));
            }
            rows.add(new TreeRow(trees, child, level, chained, open.get(child) && tree.hasChildren(child), twins));
        }
        return rows;
    }

    /** The heaviest first. Bottom-up, a function's place is the one under the root. */
    private List<Integer> placesOf(BitSet functions) {
        int[] nodes = tree instanceof TopDownTree topDown ? topDown.outermost(functions) : tree.children(CallTree.ROOT);
        return Arrays.stream(nodes)
                .filter(node -> tree.function(node) != FunctionTable.NONE && functions.get(tree.function(node)))
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(tree::total).reversed())
                .toList();
    }

    /** The first node of the hot path that is not part of the trunk, or else its last. */
    private int endOfTrunk() {
        int node = CallTree.ROOT;
        while (tree.hasChildren(node)
                && (double) tree.total(node) >= TRUNK_SHARE * (double) tree.total(CallTree.ROOT)) {
            node = tree.heaviestChild(node);
        }
        return node;
    }

    private void bringSelectionIntoSight() {
        openWayTo(selected);
        inSight = selected;
    }

    private void openWayTo(int node) {
        for (int at = node; at > CallTree.ROOT; at = tree.parent(at)) {
            open.set(tree.parent(at));
        }
    }

    private static Map<Step, Integer> childrenByStep(CallTree tree, int node) {
        Map<Step, Integer> children = new HashMap<>();
        for (int child : node == CallTree.NONE ? new int[0] : tree.children(node)) {
            children.putIfAbsent(tree.step(child), child);
        }
        return children;
    }
}
