package offbox.analysis.diff;

import java.util.List;
import offbox.analysis.diff.pairing.BinaryStem;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;

/**
 * A longer wait raises the total of every function on its path. This finds the one that accounts for it: the deepest
 * of those whose totals changed the most in proportion. So neither main is named, which does much else, nor a sleep
 * helper that also serves unchanged callers, nor the C library's wrapper around the system call.
 */
final class Blame {
    /** A caller must have changed this much more than its callee to be blamed instead. */
    private static final double MARGIN = 1.1;

    private Blame() {}

    /** @param changes of the totals of {@link MergedTree#functions()} */
    static double[] impacts(MergedTree tree, List<Change> changes) {
        TopDownTree shape = tree.shape();
        double[] impacts = new double[changes.size()];
        for (int node : tree.nodes()) {
            long delta = tree.of(Side.AFTER).self(node) - tree.of(Side.BEFORE).self(node);
            if (delta == 0) {
                continue;
            }
            int culprit = -1;
            double strongest = 0;
            for (int at = node; at != CallTree.ROOT; at = shape.parent(at)) {
                if (!tree.isCall(at)) {
                    continue;
                }
                int place = tree.placeOf(shape.function(at));
                Change change = changes.get(place);
                if (change.verdict().changed() && change.verdict().worse() == delta > 0) {
                    double strength = Math.abs(change.delta()) / (double) (change.before() + change.after());
                    strength *= onlyPassesOn(shape.functions(), shape.function(at)) ? 0.1 : 1;
                    if (strength > strongest * MARGIN) {
                        culprit = place;
                        strongest = strength;
                    }
                }
            }
            if (culprit >= 0) {
                impacts[culprit] += (double) delta;
            }
        }
        for (int place = 0; place < impacts.length; place++) {
            // Noise on its other paths may fall to a function, but does not make it the cause of its own change.
            double delta = Math.abs(changes.get(place).delta());
            double credited = Math.abs(impacts[place]);
            impacts[place] = credited < delta / 4 ? 0 : Math.copySign(Math.min(credited, delta), impacts[place]);
        }
        return impacts;
    }

    private static boolean onlyPassesOn(FunctionTable functions, int function) {
        Binary binary = functions.binary(function);
        return functions.get(function).namesInterval()
                || (binary != null && (binary.inKernel() || BinaryStem.isCRuntime(binary.name())));
    }
}
