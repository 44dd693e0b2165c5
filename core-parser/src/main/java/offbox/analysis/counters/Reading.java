package offbox.analysis.counters;

import offbox.analysis.table.CostRow;
import offbox.analysis.tree.CallTree;

/** What one event counted in a row of a table or a node of a tree, and from how many samples. */
public record Reading(long self, long total, int selfCount, int totalCount) {
    public static final Reading NONE = new Reading(0, 0, 0, 0);

    /** The node may be {@link CallTree#NONE}. */
    public static Reading of(CallTree tree, int node) {
        return node == CallTree.NONE
                ? NONE
                : new Reading(tree.self(node), tree.total(node), tree.selfCount(node), tree.totalCount(node));
    }

    static Reading of(CostRow row) {
        return new Reading(row.self(), row.total(), row.selfCount(), row.totalCount());
    }
}
