package offbox.viewer.compare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.query.Side;
import offbox.profile.Function;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.Selection;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** The table of functions, in order of impact until the user sorts it. A search narrows it. */
final class FunctionChanges extends BorderPane {

    private static final double ROOM_FOR_TOTALS = 1100;

    private final ComparisonState state;
    private final BooleanProperty judgesTotals = new SimpleBooleanProperty();
    /** Beside the own costs, where there is room. */
    private final BooleanProperty showsTotals = new SimpleBooleanProperty();

    private final TableView<FunctionChange> table;
    private final LatestJob job = new LatestJob();
    private @Nullable Comparison shown;
    private boolean following;

    FunctionChanges(ComparisonState state) {
        this.state = state;
        table = Tables.table("Changes by function", columns());
        table.setPlaceholder(Labels.of("No function matches.", "muted"));
        Tables.sortInBackground(table, this::fill);
        Tables.setMenuItems(table, () -> FunctionMenu.items(state, table));
        table.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (row != null && !following && Objects.equals(shown, state.comparison())) {
                state.select(Selection.ofFunction(row.id()));
            }
        });
        state.selectionProperty().addListener((property, old, selection) -> followSelection());
        state.matchesProperty().addListener((property, old, found) -> fill());
        state.onComparison(comparison -> fill());
        showsTotals.bind(widthProperty().greaterThanOrEqualTo(ROOM_FOR_TOTALS).and(judgesTotals.not()));
        showsTotals.addListener((property, old, wanted) -> table.getColumns().stream()
                .skip(table.getColumns().size() - 2)
                .forEach(column -> column.setVisible(wanted)));

        setMinSize(0, 0);
        setCenter(table);
    }

    void exportCsv() {
        Tables.exportCsv(table);
    }

    private List<Column<FunctionChange>> columns() {
        List<Column<FunctionChange>> columns = new ArrayList<>();
        columns.add(ChangeColumns.verdict(FunctionChange::change, FunctionChange::accountsForChange));
        columns.add(Column.<FunctionChange>function(
                        "Function", FunctionChange::name, (row, label) -> label.show(row.name(), null, "", false))
                .width(130));
        columns.add(
                Column.text("Binary", FunctionChanges::origin).styled("muted").width(116));
        columns.add(Column.text("Cost", FunctionChange::kind).styled("muted").width(52));
        columns.addAll(ChangeColumns.numbers(FunctionChange::change, this::amounts));
        columns.add(ChangeColumns.cost("Total before", Side.BEFORE, FunctionChange::total, this::amounts)
                .width(96)
                .hidden());
        columns.add(ChangeColumns.cost("Total after", Side.AFTER, FunctionChange::total, this::amounts)
                .width(96)
                .hidden());
        return columns;
    }

    /** A system call has no binary, and often the name of the C function that makes it. */
    private static String origin(FunctionChange row) {
        return row.function().kind() == Function.Kind.SYSCALL ? "system call" : row.binaryName();
    }

    private Amounts amounts() {
        return Objects.requireNonNull(shown).amounts();
    }

    private void fill() {
        Comparison comparison = state.comparison();
        if (comparison == null) {
            return;
        }
        BitSet found = state.isSearching() ? state.matchesProperty().get().functions() : null;
        Comparator<FunctionChange> order = Tables.order(table);
        job.submit(
                () -> comparison.functions().stream()
                        .filter(row -> found == null || found.get(row.id()))
                        .sorted(order)
                        .toList(),
                rows -> {
                    shown = comparison;
                    judgesTotals.set(comparison.judgesTotals());
                    Tables.setRows(table, rows);
                    followSelection();
                });
    }

    private void followSelection() {
        FunctionChange selected = table.getSelectionModel().getSelectedItem();
        if (selected != null && selected.id() == state.selection().function()) {
            return;
        }
        following = true;
        table.getSelectionModel().clearSelection();
        for (int row = 0; row < table.getItems().size(); row++) {
            if (table.getItems().get(row).id() == state.selection().function()) {
                table.getSelectionModel().select(row);
                table.scrollTo(Math.max(0, row - 2));
                break;
            }
        }
        following = false;
    }
}
