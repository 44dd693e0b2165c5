package offbox.viewer.compare;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.query.Side;
import offbox.profile.Function;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.Selection;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** The table of functions, in order of impact until the user sorts it. A search narrows it. */
final class FunctionChanges extends BorderPane {

    private static final double ROOM_FOR_BINARY = 860;
    private static final double ROOM_FOR_TOTALS = 1100;

    private final ComparisonState state;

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
        widthProperty().addListener((property, old, width) -> chooseColumns());
        table.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2
                    && click.getTarget() instanceof Node target
                    && isInRow(target)
                    && state.hasCode()) {
                state.show(PaneId.SOURCE);
            }
        });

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
                        "Function",
                        FunctionChange::name,
                        (row, label) -> label.show((row.followsCause() ? "    ↳ " : "") + row.name(), null, "", false))
                .width(130));
        columns.add(
                Column.text("Binary", FunctionChanges::origin).styled("muted").width(116));
        columns.add(Column.text("Cost", this::kind).styled("muted").width(98));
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

    /** A recording's own tables show inlined functions apart, and so have a smaller self cost. */
    private String kind(FunctionChange row) {
        Comparison comparison = Objects.requireNonNull(shown);
        boolean inlined = !row.showsTotal()
                && Stream.of(Side.values()).anyMatch(side -> comparison.inlinedInto(side, row.id()) > 0);
        return inlined ? "own + inlined" : row.kind();
    }

    private void chooseColumns() {
        if (shown != null) {
            boolean dots = shown.runs().showVariation();
            double room = getWidth() - (dots ? RunDots.WIDTH : 0);
            ChangeColumns.show(table, ChangeColumns.RUNS, dots);
            ChangeColumns.show(table, "Binary", room >= ROOM_FOR_BINARY);
            for (Side side : Side.values()) {
                ChangeColumns.show(table, "Total " + side.label(), room >= ROOM_FOR_TOTALS && !shown.judgesTotals());
            }
        }
    }

    private static boolean isInRow(Node target) {
        return Stream.iterate(target, Objects::nonNull, Node::getParent).anyMatch(TableRow.class::isInstance);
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
                    chooseColumns();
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
