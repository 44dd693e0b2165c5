package offbox.viewer.functions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import offbox.analysis.Analysis;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.export.Captions;
import offbox.export.FlameSvg;
import offbox.viewer.flame.FlameView;
import offbox.viewer.flame.LinkedStyle;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.theme.Spacing;
import offbox.viewer.tree.CostColumns;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Exports;
import offbox.viewer.widgets.Halves;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Menus;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One function's callers and callees, as tables or as graphs, or its cost per line. Only what shows is worked out. */
final class FunctionDetails extends BorderPane {
    /** The title of the percentages here, which are parts of the function's total and not of the recording's. */
    private static final String SHARE = "Share";

    private static final double SHARE_WIDTH = 74;

    private enum Mode {
        TABLES,
        GRAPHS,
        LINES
    }

    /** What the user does with a function that is shown here. */
    interface Listener {
        void point(FunctionTable functions, int function);

        void walkTo(FunctionTable functions, int function);

        /** Backwards for -1, and forwards for 1. */
        void move(int step);
    }

    private final RecordingState state;
    private final Listener listener;
    private final ObjectProperty<Mode> mode = new SimpleObjectProperty<>(Mode.TABLES);
    private final Label name = Labels.of("", "strong");
    private final Button back;
    private final Button forward;
    private final DetailTable callers;
    private final DetailTable callees;
    private final DetailTable lines;
    private final SplitPane tables;
    private final LatestJob job = new LatestJob();
    private @Nullable Graphs graphs;
    private @Nullable FunctionRef function;

    /** Callers grow upwards and callees downwards, from the function between them. */
    private record Graphs(FlameView callers, FlameView callees, SplitPane both) {}

    private record Found(int function, List<CallTree> trees) {}

    FunctionDetails(RecordingState state, Listener listener) {
        this.state = state;
        this.listener = listener;
        back = Buttons.icon(Feather.ARROW_LEFT, "Back (Alt+Left)", () -> listener.move(-1));
        forward = Buttons.icon(Feather.ARROW_RIGHT, "Forward (Alt+Right)", () -> listener.move(1));
        callers = calls("Callers", "Nothing calls it: it starts its stacks.");
        callees = calls("Callees", "It calls nothing that was sampled.");
        lines = new DetailTable(state, "Lines", "", lineColumns(), "Total");
        lines.table.setOnChoose(row -> listener.point(row.analysis().functions(), row.function()));
        lines.table.setOnOpen(
                row -> state.showLine(row.cost().file(), row.cost().line()));
        tables = stacked(callers.table.view(), callees.table.view());
        HBox arrows = new HBox(back, forward);
        arrows.setMinWidth(USE_PREF_SIZE);
        setTop(new PaneToolbar(
                arrows,
                name,
                PaneToolbar.spacer(),
                new Segmented<>("What to show of the function", mode)
                        .option(Mode.TABLES, "Calls")
                        .option(Mode.GRAPHS, "Graphs")
                        .option(Mode.LINES, "Lines")));
        setMinSize(0, 0);
        mode.addListener((property, old, chosen) -> fill());
    }

    void show(FunctionRef function, VisitedFunctions trail) {
        this.function = function;
        back.setDisable(!trail.canMove(-1));
        forward.setDisable(!trail.canMove(1));
        fill();
    }

    private void fill() {
        FunctionRef wanted = function;
        if (wanted == null) {
            return;
        }
        Analysis analysis = state.analysis();
        Mode shown = mode.get();
        job.submit(
                () -> {
                    int id = analysis.functions().find(wanted);
                    if (id == FunctionTable.NONE
                            || (analysis.costOf(id) == null
                                    && !analysis.functions().isHole(id))) {
                        return new Found(FunctionTable.NONE, List.of());
                    }
                    return new Found(
                            id, shown == Mode.GRAPHS ? List.of(analysis.callers(id), analysis.callees(id)) : List.of());
                },
                found -> {
                    name.setText(
                            found.function() == FunctionTable.NONE
                                    ? wanted.name()
                                    : analysis.functions().get(found.function()).name());
                    setCenter(content(analysis, shown, found));
                });
    }

    private Node content(Analysis analysis, Mode shown, Found found) {
        int id = found.function();
        if (id == FunctionTable.NONE) {
            return new EmptyState(Feather.FILTER, "No cost here", "No stack through this function passes the filters.");
        }
        if (shown == Mode.TABLES) {
            callers.show(() -> FlatRow.partsOf(analysis, id, analysis.directCallers(id)));
            callees.show(() -> FlatRow.partsOf(analysis, id, analysis.directCallees(id)));
            return tables;
        }
        if (shown == Mode.LINES) {
            lines.show(() -> FlatRow.partsOf(analysis, id, analysis.linesOf(id)));
            return lines.table.view();
        }
        if (graphs == null) {
            FlameView above = graph("Callers", false);
            FlameView below = graph("Callees", true);
            graphs = new Graphs(above, below, stacked(titled("Callers", above), titled("Callees", below)));
        }
        graphs.callers().setTree(found.trees().get(0));
        graphs.callees().setTree(found.trees().get(1));
        return graphs.both();
    }

    private DetailTable calls(String title, String whenEmpty) {
        List<Column<FlatRow>> columns = new ArrayList<>(List.of(Grouping.functionColumn(state, title)));
        columns.add(CostColumns.value("Cost", FlatRow::total));
        columns.add(CostColumns.<FlatRow>share(SHARE, FlatRow::total).width(SHARE_WIDTH));
        DetailTable calls = new DetailTable(state, title, whenEmpty, columns, "Cost");
        calls.table.setOnChoose(row -> listener.point(row.analysis().functions(), row.function()));
        calls.table.setOnOpen(row -> listener.walkTo(row.analysis().functions(), row.function()));
        return calls;
    }

    private static List<Column<FlatRow>> lineColumns() {
        List<Column<FlatRow>> columns = new ArrayList<>();
        columns.add(Column.<FlatRow>text("Line", row -> FlatRow.lastPart(place(row)))
                .order(Comparator.comparing(FlatRow::filePath)
                        .thenComparingInt(row -> row.cost().line()))
                .exported(FunctionDetails::place)
                .width(110)
                .grow());
        columns.add(CostColumns.value("Self", FlatRow::self));
        columns.add(CostColumns.value("Total", FlatRow::total));
        columns.add(CostColumns.<FlatRow>share(SHARE, FlatRow::total).width(SHARE_WIDTH));
        return columns;
    }

    private static String place(FlatRow row) {
        return row.cost().file() == null
                ? "[no debug information]"
                : row.filePath() + ":" + row.cost().line();
    }

    private FlameView graph(String title, boolean downwards) {
        FlameView view = new FlameView(title + " as a flame graph");
        view.setFlameStyle(new LinkedStyle(state, view));
        view.icicleProperty().set(downwards);
        view.foldTrunkProperty().set(false);
        view.setOnSelect(withFunction(listener::point));
        view.setOnOpen(withFunction(listener::walkTo));
        Menus.onRequest(view, () -> {
            List<MenuItem> items = new ArrayList<>(FunctionMenu.items(state, view));
            if (!items.isEmpty()) {
                items.add(new SeparatorMenuItem());
            }
            items.add(Buttons.item("Export SVG…", () -> exportSvg(view, title)));
            items.add(Buttons.item("Export PNG…", () -> Exports.png(stem(title), view)));
            return items;
        });
        return view;
    }

    private void exportSvg(FlameView view, String title) {
        CallTree tree = view.tree();
        if (tree != null) {
            Analysis analysis = state.analysis();
            FlameSvg svg = new FlameSvg(tree, view.colors())
                    .icicle(view.icicleProperty().get())
                    .search(state.searchProperty().get());
            Exports.bytes(
                    view,
                    "Export as SVG",
                    stem(title) + ".svg",
                    out -> svg.title(title + " of " + tree.name(CallTree.ROOT), Captions.of(analysis))
                            .write(out));
        }
    }

    private String stem(String title) {
        return state.source().stem() + "-" + title.toLowerCase(Locale.ROOT);
    }

    private static FlameView.NodeHandler withFunction(BiConsumer<FunctionTable, Integer> action) {
        return (tree, node) -> {
            if (node != CallTree.NONE && tree.function(node) != FunctionTable.NONE) {
                action.accept(tree.functions(), tree.function(node));
            }
        };
    }

    private static Node titled(String title, FlameView graph) {
        Label label = Labels.of(title, "muted", "strong", "small-text");
        label.setPadding(new Insets(Spacing.XS, Spacing.S, Spacing.XS, Spacing.S));
        BorderPane pane = new BorderPane(graph, label, null, null, null);
        pane.setMinSize(0, 0);
        return pane;
    }

    private static SplitPane stacked(Node above, Node below) {
        SplitPane split = new Halves(above, below);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.45);
        return split;
    }
}
