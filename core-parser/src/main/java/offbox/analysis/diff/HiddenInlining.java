package offbox.analysis.diff;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;

/**
 * Without debug info an inlined function leaves no trace but its cost. A function that seems new or gone is taken to be
 * inlined on the other side if most of its cost turns up there in its caller and under its caller.
 */
final class HiddenInlining {
    private final MergedTree tree;
    private final TopDownTree shape;
    private final double scale;

    /** The side that has the functions, and which those are that the other lacks. */
    private final Side side;

    private final BitSet lone = new BitSet();

    private HiddenInlining(MergedTree tree, double scale, Side side) {
        this.tree = tree;
        this.shape = tree.shape();
        this.scale = scale;
        this.side = side;
    }

    /** The ids of the functions that are better counted as part of their callers. */
    static BitSet find(MergedTree tree, List<FunctionChange> rows, double scale, StackPairing pairing) {
        BitSet found = new BitSet();
        for (Side side : Side.values()) {
            HiddenInlining search = new HiddenInlining(tree, scale, side);
            for (FunctionChange row : rows) {
                int binary = row.function().binary();
                boolean invisible = binary == Function.NO_BINARY
                        || (!pairing.showsInlining(side.other(), binary)
                                && pairing.binaries().get(binary).of(side.other()) != null);
                double onOtherSide = row.total().of(side.other());
                if (invisible && onOtherSide == 0 && row.function().kind() == Function.Kind.NAMED) {
                    search.lone.set(row.id());
                }
            }
            BitSet significant = new BitSet();
            rows.forEach(row -> significant.set(
                    row.id(), row.verdict().changed() || row.own().verdict().changed()));
            if (significant.intersects(search.lone)) {
                search.addExplainedTo(found, significant);
            }
        }
        return found;
    }

    private void addExplainedTo(BitSet found, BitSet significant) {
        double[] cost = new double[shape.functions().size()];
        double[] explained = new double[cost.length];
        for (int node : tree.nodes()) {
            int caller = node == CallTree.ROOT ? node : shape.parent(node);
            if (caller != CallTree.ROOT && isLone(node) && !isLone(caller)) {
                account(node, caller, cost, explained);
            }
        }
        for (int function = lone.nextSetBit(0); function >= 0; function = lone.nextSetBit(function + 1)) {
            if (significant.get(function) && cost[function] > 0 && explained[function] >= cost[function] / 2) {
                found.set(function);
            }
        }
    }

    /** Weighs a call, with the lone functions that it calls in turn, against what the caller gained. */
    private void account(int call, int caller, double[] cost, double[] explained) {
        BitSet members = new BitSet();
        double own = 0;
        double turnedUp = 0;
        Deque<Integer> pending = new ArrayDeque<>(List.of(call));
        while (!pending.isEmpty()) {
            int node = pending.pop();
            members.set(shape.function(node));
            own += scaled(side, tree.of(side).self(node));
            for (int child : tree.of(side).children(node)) {
                if (isLone(child)) {
                    pending.push(child);
                    continue;
                }
                int moved = tree.of(side.other()).child(caller, shape.step(child));
                if (moved != CallTree.NONE) {
                    double gain = gain(
                            tree.of(side).total(moved), tree.of(side.other()).total(moved));
                    turnedUp += Math.min(gain, scaled(side, tree.of(side).total(child)));
                }
            }
        }
        if (binaryOf(call) == binaryOf(caller)) {
            turnedUp += Math.min(
                    own, gain(tree.of(side).self(caller), tree.of(side.other()).self(caller)));
        }
        for (int function = members.nextSetBit(0); function >= 0; function = members.nextSetBit(function + 1)) {
            cost[function] += scaled(side, tree.of(side).total(call));
            explained[function] += turnedUp;
        }
    }

    private double gain(long here, long onOtherSide) {
        return Math.max(0, scaled(side.other(), onOtherSide) - scaled(side, here));
    }

    private double scaled(Side of, long cost) {
        return of == Side.AFTER ? cost / scale : (double) cost;
    }

    private boolean isLone(int node) {
        return lone.get(shape.function(node));
    }

    private int binaryOf(int node) {
        return shape.functions().get(shape.function(node)).binary();
    }
}
