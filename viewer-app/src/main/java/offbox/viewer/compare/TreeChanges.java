package offbox.viewer.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.scene.layout.BorderPane;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.PathChanges;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.viewer.table.Column;
import offbox.viewer.tree.CostColumns;
import offbox.viewer.tree.TreeRow;
import offbox.viewer.tree.TreeTable;
import offbox.viewer.tree.Trees;
import org.jspecify.annotations.Nullable;

/** The call tree of both sides, with the largest real change first at each level, and opened along the real changes. */
final class TreeChanges extends BorderPane {
    private static final int MOST_OPENED = 200;
    private final ComparisonState state;
    private final TreeTable<Changes> table;
    private @Nullable Amounts amounts;

    private record Changes(PathChanges paths, TopDownTree main, Amounts amounts) implements Trees {
        @Override
        public List<CallTree> others() {
            return List.of();
        }

        @Override
        public int compare(int node, int other) {
            int order = Boolean.compare(
                    paths.of(other).verdict().changed(),
                    paths.of(node).verdict().changed());
            return order != 0
                    ? order
                    : Double.compare(
                            Math.abs(paths.of(other).delta()),
                            Math.abs(paths.of(node).delta()));
        }

        @Override
        public int[] openAtFirst() {
            return Arrays.stream(paths.changed())
                    .limit(MOST_OPENED)
                    .filter(node -> !main.inlined(node))
                    .map(main::parent)
                    .toArray();
        }

        @Override
        public int inSightAtFirst() {
            return CallTree.NONE;
        }

        @Override
        public int placeOf(BitSet functions) {
            int node = paths.mostChanged(functions.nextSetBit(0));
            return node == CallTree.ROOT ? CallTree.NONE : node;
        }
        /** Whether the change is this node's own, and not mostly that of one callee. */
        boolean leads(int node) {
            return Arrays.stream(main.children(node))
                    .filter(child -> !main.inlined(child))
                    .mapToObj(paths::of)
                    .noneMatch(callee -> callee.verdict().changed()
                            && callee.delta() / paths.of(node).delta() > 0.5);
        }
    }

    TreeChanges(ComparisonState state) {
        this.state = state;
        table = new TreeTable<>(state, "Changes by call path", changes -> amounts = changes.amounts());
        table.setColumns(columns(), "");
        state.onComparison(comparison -> {
            ChangeColumns.show(
                    table.view(), ChangeColumns.RUNS, comparison.runs().showVariation());
            table.forget();
            table.show(() -> new Changes(comparison.paths(), comparison.paths().both(), comparison.amounts()), true);
            followSelection();
        });
        state.selectionProperty().addListener((property, old, selection) -> followSelection());
        state.searchProperty().addListener((property, old, search) -> table.openMatches());
        setMinSize(0, 0);
        setCenter(table.view());
    }
    /** The path comes last, where it pushes no number out of sight. */
    private List<Column<TreeRow<Changes>>> columns() {
        Function<TreeRow<Changes>, Change> change = row -> row.trees().paths().of(row.node());
        List<Column<TreeRow<Changes>>> columns = new ArrayList<>();
        columns.add(ChangeColumns.verdict(change, row -> row.trees().leads(row.node())));
        columns.add(Column.<TreeRow<Changes>>text("Cost", row -> "total")
                .styled("muted")
                .width(52));
        columns.addAll(ChangeColumns.numbers(change, () -> Objects.requireNonNull(amounts)));
        columns.add(CostColumns.binary());
        columns.add(table.names());
        return columns;
    }

    private void followSelection() {
        List<CallTree.Step> path = state.selection().path();
        table.followSelection(changes -> path);
    }
}
