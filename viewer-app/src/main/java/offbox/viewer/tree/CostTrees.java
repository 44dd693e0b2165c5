package offbox.viewer.tree;

import java.util.BitSet;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.tree.CallTree;

/** A recording's call tree, and those of its other events. It opens along the hot path. */
record CostTrees(Analysis analysis, CallTree main, List<CallTree> others) implements Trees {
    /** The trunk goes on while a node has this share of the whole. */
    private static final double TRUNK_SHARE = 0.9;
    /** Bottom-up, the whole hot path would push all functions but the first out of sight. */
    private static final int FIRST_CALLERS = 3;

    static CostTrees of(Analysis analysis, boolean bottomUp) {
        return new CostTrees(
                analysis,
                tree(analysis, bottomUp),
                Counters.beside(analysis).measures().stream()
                        .map(other -> tree(Counters.ask(analysis, other), bottomUp))
                        .toList());
    }

    private static CallTree tree(Analysis analysis, boolean bottomUp) {
        return bottomUp ? analysis.bottomUp() : analysis.topDown();
    }

    @Override
    public int compare(int node, int other) {
        return Long.compare(main.total(other), main.total(node));
    }

    @Override
    public int[] openAtFirst() {
        return new int[] {
            Outline.endOfHotPath(main, CallTree.ROOT, main.isTopDown() ? Integer.MAX_VALUE : FIRST_CALLERS)
        };
    }
    /** Top-down, the place where the cost first divides. */
    @Override
    public int inSightAtFirst() {
        int node = CallTree.ROOT;
        while (main.isTopDown()
                && main.hasChildren(node)
                && (double) main.total(node) >= TRUNK_SHARE * (double) main.total(CallTree.ROOT)) {
            node = main.heaviestChild(node);
        }
        return main.isTopDown() ? node : CallTree.NONE;
    }

    @Override
    public int placeOf(BitSet functions) {
        int[] places = main.heaviestPlaces(functions, 1);
        return places.length == 0 ? CallTree.NONE : places[0];
    }
}
