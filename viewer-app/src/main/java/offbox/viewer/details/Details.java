package offbox.viewer.details;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.viewer.state.Selection;
import org.jspecify.annotations.Nullable;

/**
 * The facts about a selection that take time to find.
 *
 * @param cost null if no stack that passes the filters goes through the function
 * @param pathTotal the cost of the selected call path, or -1
 * @param stack from the leaf to the root
 * @param sample a sample whose fields can be shown, or {@link Selection#NOTHING}
 */
record Details(
        Analysis analysis,
        long total,
        @Nullable CostRow cost,
        long pathTotal,
        String stackTitle,
        List<Line> stack,
        int sample) {

    /**
     * One frame of a stack.
     *
     * @param place its file and line, or else its binary; on a call path only where the binary changes
     */
    record Line(int function, String name, String place, boolean inlined, boolean inferred) {}

    static Details of(Analysis analysis, Selection selection) {
        CostRow cost = selection.hasFunction() ? analysis.costOf(selection.function()) : null;
        if (selection.stack() != Selection.NOTHING) {
            return new Details(
                    analysis,
                    analysis.total(),
                    cost,
                    -1,
                    "Stack",
                    linesOf(analysis, selection.stack()),
                    selection.sample());
        }
        CallTree tree = analysis.topDown();
        int node = tree.find(selection.path());
        boolean onPath =
                node != CallTree.ROOT && tree.depth(node) == selection.path().size();
        long pathTotal = onPath && tree.function(node) == selection.function() ? tree.total(node) : -1;
        List<Line> stack = linesOf(tree, onPath ? node : costliestNode(tree, selection.function()));
        return new Details(
                analysis,
                analysis.total(),
                cost,
                pathTotal,
                onPath ? "Call path" : "Costliest call path",
                stack,
                firstEvent(analysis, selection));
    }

    static String place(String file, int line) {
        return file.substring(file.lastIndexOf('/') + 1) + (line > 0 ? ":" + line : "");
    }

    private static int costliestNode(CallTree tree, int function) {
        int[] places = tree.heaviestPlaces(FunctionTable.only(function), 1);
        return places.length == 0 ? CallTree.ROOT : places[0];
    }

    private static List<Line> linesOf(CallTree tree, int leaf) {
        List<Line> lines = new ArrayList<>();
        String binaryAbove = "";
        for (int node = leaf; node != CallTree.ROOT; node = tree.parent(node)) {
            int function = tree.function(node);
            String binary = tree.functions().binaryName(function);
            lines.add(new Line(
                    function,
                    tree.name(node),
                    binary.equals(binaryAbove) ? "" : binary,
                    tree.inlined(node),
                    tree.inferred(node)));
            binaryAbove = binary;
        }
        return lines;
    }

    private static List<Line> linesOf(Analysis analysis, int stack) {
        FunctionTable functions = analysis.functions();
        StackTable stacks = analysis.profile().stacks();
        List<Line> lines = new ArrayList<>();
        for (int at = stack; at != StackTable.NONE; at = stacks.parent(at)) {
            StackFrame frame = stacks.frame(at);
            String file = frame.file();
            String place = file == null ? functions.binaryName(frame.function()) : place(file, frame.line());
            lines.add(new Line(
                    frame.function(),
                    functions.get(frame.function()).name(),
                    place,
                    frame.inlined(),
                    frame.inferred()));
        }
        return lines;
    }

    /** Where the cost is a tracepoint, the first one that the function hit stands for them all. */
    private static int firstEvent(Analysis analysis, Selection selection) {
        int event = analysis.measure().event();
        if (!selection.hasFunction()
                || event == Measure.NO_EVENT
                || analysis.profile().events().get(event).format() == null) {
            return Selection.NOTHING;
        }
        BitSet stacks = analysis.analyzer().stacksThrough(selection.function());
        SelectedRows rows = analysis.rows();
        for (int row = 0; row < rows.size(); row++) {
            if (rows.isSample(row) && rows.stack(row) != StackTable.NONE && stacks.get(rows.stack(row))) {
                return rows.sourceRow(row);
            }
        }
        return Selection.NOTHING;
    }
}
