package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.tree.FunctionTable;

/** Puts the table in order: each cause of a change with its callees under it, the largest first, and then the rest. */
final class FunctionRows {
    /** A cause is shown by its own cost if that is this much of its change. */
    private static final double MOSTLY = 0.8;

    private FunctionRows() {}

    static List<FunctionChange> of(
            MergedTree tree, List<Change> own, List<Change> totals, Blame blame, boolean totalsOnly) {
        FunctionTable names = tree.shape().functions();
        BitSet withCallees = new BitSet();
        for (int place = 0; place < own.size(); place++) {
            if (blame.cause(place) != Blame.NOBODY) {
                withCallees.set(blame.cause(place));
            }
        }
        List<FunctionChange> rows = new ArrayList<>();
        Map<Integer, List<FunctionChange>> callees = new HashMap<>();
        for (int place = 0; place < own.size(); place++) {
            int id = tree.functions()[place];
            double impact = blame.impact(place);
            int cause = blame.cause(place) == Blame.NOBODY ? FunctionTable.NONE : tree.functions()[blame.cause(place)];
            boolean ownExplains = own.get(place).verdict().changed()
                    && !withCallees.get(place)
                    && own.get(place).delta() / impact >= MOSTLY;
            boolean showsTotal = totalsOnly
                    || (impact != 0
                            && !ownExplains
                            && totals.get(place).verdict().changed());
            FunctionChange row = new FunctionChange(
                    id, names.get(id), names.binary(id), own.get(place), totals.get(place), showsTotal, impact, cause);
            (row.followsCause() ? callees.computeIfAbsent(cause, key -> new ArrayList<>()) : rows).add(row);
        }
        rows.sort(FunctionRows::byImpact);
        List<FunctionChange> ordered = new ArrayList<>(own.size());
        for (FunctionChange row : rows) {
            ordered.add(row);
            List<FunctionChange> under = callees.get(row.id());
            if (under != null) {
                under.sort(FunctionRows::byImpact);
                ordered.addAll(under);
            }
        }
        return List.copyOf(ordered);
    }

    private static int byImpact(FunctionChange one, FunctionChange other) {
        int order = Double.compare(Math.abs(other.impact()), Math.abs(one.impact()));
        if (order == 0) {
            order = Boolean.compare(other.verdict().changed(), one.verdict().changed());
        }
        if (order == 0) {
            order = Double.compare(
                    Math.abs(other.change().delta()), Math.abs(one.change().delta()));
        }
        if (order == 0) {
            order = one.name().compareTo(other.name());
        }
        return order != 0 ? order : one.binaryName().compareTo(other.binaryName());
    }
}
