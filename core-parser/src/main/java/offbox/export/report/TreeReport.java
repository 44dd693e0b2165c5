package offbox.export.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.counters.TreeReadings;
import offbox.analysis.query.Measure;
import offbox.analysis.tree.CallTree;
import offbox.binaries.Binary;
import offbox.export.Format;
import offbox.export.TableWriter;
import offbox.export.TableWriter.Column;
import offbox.text.Units;

/**
 * A call tree as "offbox report --tree" prints it: depth first, the heaviest child first. Text indents only where the
 * tree branches, so that a long chain of calls stays on the screen.
 *
 * @param minPercent nodes whose total is a smaller share are left out
 */
public record TreeReport(int limit, double minPercent) {
    private static final List<Column> TEXT_COLUMNS =
            List.of(Column.right("Total %"), Column.right("Total"), Column.right("Self %"), Column.right("Self"));
    private static final List<Column> NAME_COLUMNS = List.of(Column.left("Binary"), Column.left("Function"));
    private static final List<Column> DATA_COLUMNS = List.of(
            Column.right("depth"),
            Column.left("symbol"),
            Column.left("dso"),
            Column.left("inlined"),
            Column.right("self"),
            Column.right("total"));

    /** A node to print, with what stands before its name and before the names below it. */
    private record Line(int node, int depth, String prefix, String indent) {}

    public void write(Analysis analysis, CallTree tree, Counters counters, Format format, OutputStream out)
            throws IOException {
        TreeReadings readings = new TreeReadings(analysis, tree, counters.measures());
        CounterColumns beside = new CounterColumns(counters, format, true);
        List<Column> columns = new ArrayList<>(format.forPeople() ? TEXT_COLUMNS : DATA_COLUMNS);
        columns.addAll(beside.headings(true));
        columns.addAll(format.forPeople() ? NAME_COLUMNS : List.of());
        Deque<Line> pending = new ArrayDeque<>();
        pushChildren(tree, new Line(CallTree.ROOT, -1, "", ""), pending);
        try (TableWriter table = TableWriter.of(format, out, columns)) {
            for (int written = 0; written < limit && !pending.isEmpty(); written++) {
                Line line = pending.pop();
                if (format.forPeople()) {
                    costs(table, tree, line.node());
                } else {
                    data(table, tree, line);
                }
                beside.write(readings.at(line.node()), table);
                if (format.forPeople()) {
                    names(table, tree, line);
                }
                table.endRow();
                pushChildren(tree, line, pending);
            }
        }
    }

    private void pushChildren(CallTree tree, Line parent, Deque<Line> pending) {
        List<Integer> children = new ArrayList<>();
        for (int child : tree.children(parent.node())) {
            if (100 * Units.share(tree.total(child), tree.total(CallTree.ROOT)) >= minPercent) {
                children.add(child);
            }
        }
        children.sort(Comparator.<Integer>comparingLong(tree::total).reversed());
        for (int at = children.size() - 1; at >= 0; at--) {
            boolean last = at == children.size() - 1;
            String prefix = children.size() == 1 ? "" : last ? "`- " : "|- ";
            String indent = children.size() == 1 ? "" : last ? "   " : "|  ";
            pending.push(
                    new Line(children.get(at), parent.depth() + 1, parent.indent() + prefix, parent.indent() + indent));
        }
    }

    private static void costs(TableWriter table, CallTree tree, int node) throws IOException {
        long whole = tree.total(CallTree.ROOT);
        Measure measure = tree.measure();
        boolean hasSelf = tree.selfCount(node) > 0;
        table.text(Units.percent(tree.total(node), whole)).text(measure.format(tree.total(node)));
        table.text(hasSelf ? Units.percent(tree.self(node), whole) : "")
                .text(hasSelf ? measure.format(tree.self(node)) : "");
    }

    private static void names(TableWriter table, CallTree tree, Line line) throws IOException {
        int node = line.node();
        table.text(tree.functions().binaryName(tree.function(node)));
        table.text(line.prefix()
                + tree.name(node)
                + (tree.inlined(node) ? " (inlined)" : "")
                + (tree.inferred(node) ? " (inferred)" : ""));
    }

    private static void data(TableWriter table, CallTree tree, Line line) throws IOException {
        int node = line.node();
        Binary binary = tree.functions().binary(tree.function(node));
        table.number(line.depth()).text(tree.fullName(node)).text(binary == null ? null : binary.path());
        table.literal(Boolean.toString(tree.inlined(node)))
                .number(tree.self(node))
                .number(tree.total(node));
    }
}
