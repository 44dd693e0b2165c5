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

/**
 * Which nodes of a call tree are open, and the rows that follow from that. A worker makes one, changes it and lists its
 * rows; after that it is only read.
 */
final class Outline<T extends Trees> {
    /** The hot path goes on while a child has this share of its parent. */
    private static final double HOT_SHARE = 0.25;

    private static final int MOST_MATCHES_OPENED = 30;
    private static final int MOST_NODES_OPENED = 20_000;

    private final T trees;
    private final CallTree tree;
    private final BitSet open = new BitSet();
    private int selected = CallTree.NONE;
    private int inSight = CallTree.NONE;

    /** As it is first shown. */
    Outline(T trees) {
        this.trees = trees;
        tree = trees.main();
        open.set(CallTree.ROOT);
        for (int node : trees.openAtFirst()) {
            open.set(node);
            openWayTo(node);
        }
        inSight = trees.inSightAtFirst();
    }

    /** With the nodes open that were open before, and under another query also those that it would open at first. */
    Outline(T trees, Outline<T> before) {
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

    T trees() {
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
        int end = endOfHotPath(tree, tree.find(from), Integer.MAX_VALUE);
        open.set(end);
        openWayTo(end);
    }

    static int endOfHotPath(CallTree tree, int from, int levels) {
        int node = from;
        for (int level = 0; level < levels; level++) {
            int child = tree.heaviestChild(node);
            if (child == CallTree.NONE
                    || (node != CallTree.ROOT && (double) tree.total(child) < HOT_SHARE * (double) tree.total(node))) {
                break;
            }
            node = child;
        }
        return node;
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
        mark(tree.isTopDown() ? path : List.of());
        bringSelectionIntoSight();
    }

    /** Selects a function's place on a path if it has one there, and else its heaviest place. */
    void select(FunctionRef function, List<Step> path) {
        int id = tree.functions().find(function);
        int node = tree.isTopDown() ? tree.find(path) : CallTree.ROOT;
        while (node != CallTree.ROOT && tree.function(node) != id) {
            node = tree.parent(node);
        }
        selected = node != CallTree.ROOT ? node : trees.placeOf(tree.functions().findAll(function));
        bringSelectionIntoSight();
    }

    void deselect() {
        selected = CallTree.NONE;
    }

    void openMatches(FunctionSearch search) {
        int[] places = tree.heaviestPlaces(search.functionsIn(tree.functions()), MOST_MATCHES_OPENED);
        Arrays.stream(places).forEach(this::openWayTo);
        inSight = places.length == 0 ? CallTree.NONE : places[0];
    }

    /** Depth first, with siblings in this order. */
    List<TreeRow<T>> rows(Comparator<TreeRow<T>> order) {
        List<TreeRow<T>> rows = new ArrayList<>();
        Deque<TreeRow<T>> pending = new ArrayDeque<>();
        pending.push(new TreeRow<>(
                trees,
                CallTree.ROOT,
                -1,
                false,
                true,
                Collections.nCopies(trees.others().size(), CallTree.ROOT)));
        while (!pending.isEmpty()) {
            TreeRow<T> row = pending.pop();
            if (row.node() != CallTree.ROOT) {
                rows.add(row);
            }
            List<TreeRow<T>> children = row.open() ? childrenOf(row) : new ArrayList<>();
            children.sort(order);
            for (int at = children.size() - 1; at >= 0; at--) {
                pending.push(children.get(at));
            }
        }
        return rows;
    }

    private List<TreeRow<T>> childrenOf(TreeRow<T> parent) {
        List<Map<Step, Integer>> candidates = new ArrayList<>();
        for (int event = 0; event < trees.others().size(); event++) {
            candidates.add(
                    childrenByStep(trees.others().get(event), parent.twins().get(event)));
        }
        int[] children = tree.children(parent.node());
        boolean chained = children.length == 1 && parent.node() != CallTree.ROOT;
        int level = chained && parent.chained() ? parent.level() : parent.level() + 1;
        List<TreeRow<T>> rows = new ArrayList<>();
        for (int child : children) {
            List<Integer> twins = new ArrayList<>(candidates.size());
            for (Map<Step, Integer> steps : candidates) {
                twins.add(steps.getOrDefault(tree.step(child), CallTree.NONE));
            }
            rows.add(new TreeRow<>(trees, child, level, chained, open.get(child) && tree.hasChildren(child), twins));
        }
        return rows;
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
