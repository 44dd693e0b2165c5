package offbox.viewer.flame;

import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Measure;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.text.Units;
import offbox.viewer.widgets.Facts;

/** How the boxes of a {@link FlameView} look and read. It is asked on the UI thread, for each box in sight. */
public interface FlameStyle {
    FlameStyle PLAIN = new FlameStyle() {};

    /** As 0xRRGGBB. */
    default int fill(CallTree tree, int node, FlameColors colors) {
        return colors.fill(tree, node);
    }

    default String label(CallTree tree, int node) {
        return tree.name(node);
    }

    /** Stands at the right end of a box that has room for it. */
    default String note(CallTree tree, int node) {
        return Units.percent(tree.total(node), tree.total(CallTree.ROOT));
    }

    /** Faded, because a search did not find it. */
    default boolean dimmed(CallTree tree, int node) {
        return false;
    }

    /** Tinted, because of what the pointer is over in another pane. */
    default boolean lit(CallTree tree, int node) {
        return false;
    }

    /** Outlined, because its function is selected. */
    default boolean marked(CallTree tree, int node) {
        return false;
    }

    /** What the hover card says under the name. */
    default Facts describe(CallTree tree, int node) {
        long whole = tree.total(CallTree.ROOT);
        Measure measure = tree.measure();
        Facts facts = new Facts();
        facts.add("Total", measure.describe(tree.total(node)) + "  ·  " + Units.percent(tree.total(node), whole));
        if (tree.function(node) != FunctionTable.NONE) {
            facts.add("Self", measure.describe(tree.self(node)) + "  ·  " + Units.percent(tree.self(node), whole));
        }
        if (!measure.countsRows()) {
            facts.add("From", measure.describeRows(tree.totalCount(node)));
        }
        String binary = tree.functions().binaryName(tree.function(node));
        if (!binary.isEmpty()) {
            facts.add("Binary", binary);
        }
        if (tree.inlined(node)) {
            facts.add("Inlined", "into its caller");
        }
        if (tree.inferred(node) || tree.partlyInferred(node)) {
            facts.add("Inferred", (tree.inferred(node) ? "always" : "in some stacks") + ", by stack repair");
        }
        return facts;
    }
}
