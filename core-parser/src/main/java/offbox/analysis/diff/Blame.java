package offbox.analysis.diff;

import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.diff.pairing.BinaryStem;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.diff.stats.RatioInterval;
import offbox.analysis.diff.stats.Verdict;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.Ownership;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;

/**
 * A dearer callee raises the total of every function on its path. This finds the one that accounts for it: the deepest
 * of those whose totals changed the most in proportion. So neither main is named, which does much else, nor a helper
 * that also serves unchanged callers. What changed in other people's code is laid at the door of the user's function
 * that called it, if that one's total changed too.
 */
final class Blame {
    static final int NOBODY = -1;

    /** A caller must have changed this much more than its callee to be blamed instead. */
    private static final double MARGIN = 1.1;
    /** A callee is listed under a cause if it has this share of the change, though it is itself within noise. */
    private static final double NOTABLE_SHARE = 0.1;

    /** With this share of its cost on one path, a function has no unchanged callers that would speak for it. */
    private static final double ONLY_PATH = 0.9;

    private static final double MOST = 2 / 3.0;

    private final Map<Integer, RatioInterval> intervals = new HashMap<>();
    private final MergedTree tree;
    private final TopDownTree shape;
    private final List<Change> own;
    private final List<Change> totals;
    private final BitSet foreign;
    private final double[] impacts;
    private final int[] causes;

    /** The changes are those of {@link MergedTree#functions()}, and a place is an index into these. */
    Blame(MergedTree tree, List<Change> own, List<Change> totals, double scale, MyCode myCode) {
        this.tree = tree;
        this.own = own;
        this.totals = totals;
        shape = tree.shape();
        impacts = new double[totals.size()];
        causes = new int[totals.size()];
        Arrays.fill(causes, NOBODY);
        boolean anyChange = totals.stream().anyMatch(change -> change.verdict().changed());
        foreign = anyChange ? Ownership.foreign(shape.functions(), myCode) : new BitSet();
        // By a function's place and then its culprit's, the change in the function's own cost.
        Long2DoubleLinkedOpenHashMap passed = new Long2DoubleLinkedOpenHashMap();
        for (int node : anyChange ? tree.nodes() : new int[0]) {
            int culprit = tree.endsRows(node) ? culprit(node) : NOBODY;
            if (culprit != NOBODY) {
                double delta = (double) tree.of(Side.AFTER).self(node) / scale
                        - (double) tree.of(Side.BEFORE).self(node);
                impacts[culprit] += delta;
                passed.addTo((long) placeOf(callAt(node)) << Integer.SIZE | culprit, delta);
            }
        }
        dropBystanders();
        listCallees(passed);
    }

    /** The part of all change that a function accounts for, signed. */
    double impact(int place) {
        return impacts[place];
    }

    /** The place of the function whose change this one's is a part of, or {@link #NOBODY}. */
    int cause(int place) {
        return causes[place];
    }

    private int culprit(int node) {
        int culprit = NOBODY;
        int culpritNode = CallTree.NONE;
        boolean passedOn = true;
        for (int at = callAt(node); at != CallTree.ROOT; at = callAt(shape.parent(at))) {
            boolean firstOfUser = passedOn && !onlyPassesOn(shape.function(at));
            Verdict verdict = totals.get(placeOf(at)).verdict();
            if (verdict.changed()
                    && (culprit == NOBODY
                            || (verdict.worse() == totals.get(culprit).verdict().worse()
                                    && (firstOfUser || explainsBetter(at, culpritNode))))) {
                culprit = placeOf(at);
                culpritNode = at;
            }
            passedOn &= !firstOfUser;
        }
        return culprit;
    }

    private boolean explainsBetter(int callerNode, int calleeNode) {
        Change caller = totals.get(placeOf(callerNode));
        Change callee = totals.get(placeOf(calleeNode));
        double gain = strength(caller) / strength(callee);
        if (shape.functions().get(shape.function(calleeNode)).namesInterval()) {
            // The marker of a wait or a system call gives way to any caller that has a name.
            return gain * MARGIN > 1;
        }
        double onThisPath = (double) tree.of(Side.BEFORE).total(calleeNode)
                + tree.of(Side.AFTER).total(calleeNode);
        if (gain > MARGIN && onThisPath < ONLY_PATH * (callee.before() + callee.after())) {
            return true;
        }
        // A caller that does all of its work more often moves all its callees alike.
        if (gain < MOST || callee.delta() / caller.delta() > MOST) {
            return false;
        }
        RatioInterval interval = intervals.computeIfAbsent(placeOf(calleeNode), place -> callee.interval());
        return Math.abs(Math.log(gain)) < Math.log(MARGIN)
                || (interval.low() <= caller.ratio() && caller.ratio() <= interval.high());
    }

    /** From 0 for no change to 1 for what is new or gone. */
    private static double strength(Change change) {
        return Math.abs(change.delta()) / (2 * change.before() + change.delta());
    }

    /** Noise on its other paths may fall to a caller of the cause, but does not make it one. */
    private void dropBystanders() {
        for (int place = 0; place < impacts.length; place++) {
            double delta = totals.get(place).delta();
            double share = delta == 0 ? 0 : impacts[place] / delta;
            impacts[place] = share < 1 / 3.0 ? 0 : Math.min(1, share) * delta;
        }
    }

    private void listCallees(Long2DoubleLinkedOpenHashMap passed) {
        double[] largest = new double[impacts.length];
        passed.long2DoubleEntrySet().fastForEach(entry -> {
            int place = (int) (entry.getLongKey() >>> Integer.SIZE);
            int culprit = (int) entry.getLongKey();
            double part = entry.getDoubleValue();
            Change change = own.get(place);
            boolean notable = change.verdict().changed() || part / impacts[culprit] >= NOTABLE_SHARE;
            if (place != culprit
                    && impacts[place] == 0
                    && impacts[culprit] != 0
                    && notable
                    && part * impacts[culprit] > 0
                    && Math.abs(part) > largest[place]
                    && part / change.delta() >= 1 / 3.0
                    && !shape.functions().get(tree.functions()[place]).namesInterval()) {
                largest[place] = Math.abs(part);
                causes[place] = culprit;
            }
        });
        for (int place = 0; place < impacts.length; place++) {
            if (impacts[place] == 0
                    && causes[place] == NOBODY
                    && own.get(place).verdict().changed()) {
                impacts[place] = own.get(place).delta();
            }
        }
    }

    /** The node itself, or the call that it was inlined into. */
    private int callAt(int node) {
        int call = node;
        while (call != CallTree.ROOT && !tree.isCall(call)) {
            call = shape.parent(call);
        }
        return call;
    }

    private int placeOf(int node) {
        return tree.placeOf(shape.function(node));
    }

    private boolean onlyPassesOn(int function) {
        Binary binary = shape.functions().binary(function);
        return foreign.get(function)
                || shape.functions().get(function).namesInterval()
                || (binary != null && (binary.inKernel() || BinaryStem.isCRuntime(binary.name())));
    }
}
