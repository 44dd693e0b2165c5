package offbox.viewer.tree;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.layout.HBox;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.CallTree.Step;
import offbox.analysis.tree.TopDownTree;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.table.Column;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;

/** The call tree of a recording, top-down and bottom-up. */
public final class TreePane extends RecordingPane {
    private static final String FIRST_ORDER = "Total %";
    private final TreeTable<CostTrees> table;
    private final ObjectProperty<Boolean> bottomUp = new SimpleObjectProperty<>(false);
    private Counters counters = Counters.NONE;

    public TreePane(RecordingState state) {
        super(state);
        table = new TreeTable<>(state, "Call tree", this::prepareFor);
        table.setColumns(columns(), FIRST_ORDER);
        HBox actions = new HBox(2);
        actions.getChildren().addAll(table.actions());
        setTop(new PaneToolbar(
                new Segmented<>("Direction of the tree", bottomUp)
                        .option(false, "Top-down")
                        .option(true, "Bottom-up"),
                PaneToolbar.spacer(),
                actions));
        setCenter(table.view());
        whenChanged(this::list, state.analysisProperty(), bottomUp);
        whenChanged(table::openMatches, state.searchProperty(), bottomUp);
        whenChanged(this::followSelection, state.selectionProperty(), bottomUp);
        bottomUp.addListener((property, old, inverted) -> table.forget());
    }

    @Override
    public void requestFocus() {
        table.view().requestFocus();
    }

    private List<Column<TreeRow<CostTrees>>>
            columns() { // The numbers come first, or in a wide window they would stand far from the names.
        List<Column<TreeRow<CostTrees>>> columns = new ArrayList<>();
        columns.addAll(CostColumns.pair("Total", TreeRow::total));
        columns.addAll(CostColumns.pair("Self", TreeRow::self));
        columns.add(table.names());
        columns.add(Column.<TreeRow<CostTrees>>number("Depth", row -> row.tree().depth(row.node()), Long::toString)
                .styled("muted")
                .width(60));
        columns.add(CostColumns.binary());
        columns.addAll(CostColumns.counters(counters, false));
        return columns;
    }

    private void list() {
        Analysis analysis = state.analysis();
        boolean inverted = bottomUp.get();
        table.show(
                () -> CostTrees.of(analysis, inverted),
                Counters.beside(analysis).equals(counters));
    }

    private void prepareFor(CostTrees trees) {
        Counters wanted = Counters.beside(trees.analysis());
        if (!wanted.equals(counters)) {
            counters = wanted;
            table.setColumns(columns(), FIRST_ORDER);
        }
        setCenter(trees.main().hasChildren(CallTree.ROOT) ? table.view() : NothingToShow.of(state));
    }

    private void followSelection() {
        Selection selection = state.selection();
        Analysis analysis = state.analysis();
        table.followSelection(trees -> pathOf(selection, analysis));
    }
    /** Of a selected sample or interval, the way to its own stack. */
    private static List<Step> pathOf(Selection selection, Analysis analysis) {
        if (!selection.path().isEmpty()
                || selection.stack() == Selection.NOTHING
                || !analysis.query().shape().split().isNone()) {
            return selection.path();
        }
        TopDownTree tree = analysis.byFunction();
        int node = tree.nodeOfStack(selection.stack());
        return node == CallTree.NONE ? List.of() : tree.path(node);
    }
}
