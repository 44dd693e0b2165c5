package offbox.viewer.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import offbox.analysis.Analysis;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Split;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.CallTree.Step;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.TopDownTree;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.NothingToShow;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Theme;
import offbox.viewer.tree.TreeRow.Trees;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The call tree, top-down and bottom-up. It is a plain table of the rows that are open, since a TreeTableView indents
 * each level and walks its items on the UI thread.
 */
public final class TreePane extends RecordingPane {
    /** What indentation leaves of the first column. */
    private static final double ROOM_FOR_NAME = 230;

    private static final int NAME_COLUMN = 4;

    private final LinkedTable<TreeRow> table;
    private final ObjectProperty<Boolean> bottomUp = new SimpleObjectProperty<>(false);
    private final ObjectProperty<Indentation> indentation = new SimpleObjectProperty<>(Indentation.FULL);
    private final LatestJob job = new LatestJob();
    /** The changes that no shown outline has yet. An overtaken job is dropped, so each job applies them all. */
    private final List<Consumer<Outline>> pending = new ArrayList<>();

    private @Nullable Outline outline;
    private List<Measure> otherEvents = List.of();
    private Selection ownSelection = Selection.NONE;

    private record Listing(Outline outline, List<TreeRow> rows, int selectedRow, int rowInSight) {}

    public TreePane(RecordingState state) {
        super(state);
        Theme.addStylesheet(this, TreePane.class, "tree.css");
        table = new LinkedTable<>(state, "Call tree", this::list);
        table.setColumns(columns(), "Total %");
        table.setOnChoose(this::choose);
        table.setOnOpen(this::toggle);
        table.view().addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        table.view().skinProperty().addListener((property, old, skin) -> followScrolling());
        setTop(toolbar());
        setCenter(table.view());
        whenChanged(this::list, state.analysisProperty(), bottomUp);
        whenChanged(this::openMatches, state.searchProperty(), bottomUp);
        whenChanged(this::followSelection, state.selectionProperty(), bottomUp);
        bottomUp.addListener((property, old, inverted) -> {
            pending.clear();
            ownSelection = Selection.NONE;
        });
    }

    @Override
    public void requestFocus() {
        table.view().requestFocus();
    }

    private PaneToolbar toolbar() {
        Button previous = Buttons.icon(Feather.ARROW_UP, "Previous match", () -> stepToMatch(-1));
        Button next = Buttons.icon(Feather.ARROW_DOWN, "Next match", () -> stepToMatch(1));
        whenChanged(
                () -> List.of(previous, next).forEach(button -> Labels.show(button, state.isSearching())),
                state.matchesProperty());
        HBox actions = new HBox(
                2,
                previous,
                next,
                Buttons.icon(Feather.ZAP, "Open the hot path", () -> changeBelowChosen(Outline::openHotPath)),
                Buttons.icon(
                        Feather.PLUS_SQUARE, "Open everything below (*)", () -> changeBelowChosen(Outline::openAll)),
                Buttons.icon(Feather.MINUS_SQUARE, "Close all", () -> change(Outline::closeAll)),
                Buttons.icon(Feather.DOWNLOAD, "Export the tree as CSV", () -> Tables.exportCsv(table.view())));
        return new PaneToolbar(
                new Segmented<>("Direction of the tree", bottomUp)
                        .option(false, "Top-down")
                        .option(true, "Bottom-up"),
                PaneToolbar.spacer(),
                actions);
    }

    private List<Column<TreeRow>> columns() {
        // The numbers come first, or in a wide window they would stand far from the names.
        List<Column<TreeRow>> columns = new ArrayList<>();
        columns.addAll(CostColumns.pair("Total", TreeRow::total));
        columns.addAll(CostColumns.pair("Self", TreeRow::self));
        columns.add(Column.<TreeRow>text(CostColumns.FUNCTION, row -> row.tree().name(row.node()))
                .exported(row -> row.tree().fullName(row.node()))
                .width(ROOM_FOR_NAME + Indentation.FULL.of(8))
                .grow()
                .view(() -> {
                    NameCell cell = new NameCell(state, indentation, this::toggle);
                    return new Column.CellView<>(cell, cell::show);
                }));
        columns.add(Column.<TreeRow>number("Depth", row -> row.tree().depth(row.node()), Long::toString)
                .styled("muted")
                .width(60));
        columns.add(CostColumns.binary());
        columns.addAll(CostColumns.others(otherEvents));
        return columns;
    }

    private void change(Consumer<Outline> change) {
        pending.add(change);
        list();
    }

    private void changeBelowChosen(BiConsumer<Outline, List<Step>> change) {
        TreeRow row = table.chosen();
        List<Step> path = row == null ? List.of() : row.tree().path(row.node());
        change(outline -> change.accept(outline, path));
    }

    private void list() {
        Analysis analysis = state.analysis();
        boolean inverted = bottomUp.get();
        Outline before = outline != null && outline.trees().bottomUp() == inverted ? outline : null;
        List<Consumer<Outline>> changes = List.copyOf(pending);
        Comparator<TreeRow> order = sameEvents(analysis)
                ? Tables.order(table.view())
                : Comparator.comparingLong(TreeRow::total).reversed();
        job.submit(
                () -> {
                    Trees trees = Trees.of(analysis, inverted);
                    Outline next = before == null ? new Outline(trees) : new Outline(trees, before);
                    changes.forEach(change -> change.accept(next));
                    List<TreeRow> rows = next.rows(order.thenComparing(
                            Comparator.comparingLong(TreeRow::total).reversed()));
                    return new Listing(next, rows, indexOf(rows, next.selected()), indexOf(rows, next.inSight()));
                },
                listing -> {
                    pending.removeAll(changes);
                    show(listing);
                });
    }

    private boolean sameEvents(Analysis analysis) {
        return analysis.otherEvents().stream().map(Analysis::measure).toList().equals(otherEvents);
    }

    private void show(Listing listing) {
        outline = listing.outline();
        Analysis analysis = outline.trees().analysis();
        if (!sameEvents(analysis)) {
            otherEvents = analysis.otherEvents().stream().map(Analysis::measure).toList();
            table.setColumns(columns(), "Total %");
        }
        setCenter(listing.rows().isEmpty() ? NothingToShow.of(state) : table.view());
        table.setRows(listing.rows(), listing.selectedRow());
        if (listing.rowInSight() >= 0) {
            table.reveal(listing.rowInSight());
        }
        fitIndentation();
    }

    private static int indexOf(List<TreeRow> rows, int node) {
        for (int at = 0; node != CallTree.NONE && at < rows.size(); at++) {
            if (rows.get(at).node() == node) {
                return at;
            }
        }
        return -1;
    }

    private void choose(TreeRow row) {
        List<Step> path = row.tree().path(row.node());
        pending.add(outline -> outline.mark(path));
        if (job.busyProperty().get()) {
            list();
        }
        state.select(row.tree(), row.node());
        ownSelection = state.selection();
    }

    private void toggle(TreeRow row) {
        List<Step> path = row.tree().path(row.node());
        change(row.open() ? outline -> outline.close(path) : outline -> outline.open(path));
    }

    private void press(KeyEvent key) {
        TreeRow row = table.chosen();
        if (row == null || key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        TableView<TreeRow> view = table.view();
        if (key.getCode() == KeyCode.MULTIPLY || key.getText().equals("*")) {
            changeBelowChosen(Outline::openAll);
        } else if (key.getCode() == (row.open() ? KeyCode.LEFT : KeyCode.RIGHT)) {
            toggle(row);
        } else if (key.getCode() == KeyCode.LEFT) {
            goTo(indexOf(view.getItems(), row.tree().parent(row.node())));
        } else if (key.getCode() == KeyCode.RIGHT) {
            goTo(view.getSelectionModel().getSelectedIndex() + 1);
        } else {
            return;
        }
        key.consume();
    }

    private void goTo(int index) {
        if (index >= 0) {
            table.select(index);
            choose(table.view().getItems().get(index));
        }
    }

    private void stepToMatch(int step) {
        List<TreeRow> rows = table.view().getItems();
        int from = table.view().getSelectionModel().getSelectedIndex();
        for (int distance = 1; distance <= rows.size(); distance++) {
            int index = Math.floorMod((from < 0 && step < 0 ? 0 : from) + step * distance, rows.size());
            if (state.matches(rows.get(index).function())) {
                goTo(index);
                return;
            }
        }
    }

    private void openMatches() {
        FunctionSearch search = state.searchProperty().get();
        if (!search.isEmpty()) {
            change(outline -> outline.openMatches(search));
        }
    }

    private void followSelection() {
        Selection selection = state.selection();
        if (selection.equals(ownSelection) && !selection.equals(Selection.NONE)) {
            return;
        }
        ownSelection = Selection.NONE;
        Analysis analysis = state.analysis();
        if (selection.hasFunction()) {
            FunctionRef function = state.functions().ref(selection.function());
            change(outline -> outline.select(function, pathOf(selection, analysis)));
        } else if (!selection.path().isEmpty() && !bottomUp.get()) {
            change(outline -> outline.select(selection.path()));
        } else if (table.chosen() != null) {
            change(Outline::deselect);
        }
    }

    /** Of a selected sample or system call, the way to its own stack. */
    private static List<Step> pathOf(Selection selection, Analysis analysis) {
        if (!selection.path().isEmpty()
                || selection.stack() == Selection.NOTHING
                || analysis.query().shape().split() != Split.NONE) {
            return selection.path();
        }
        TopDownTree tree = analysis.topDown();
        int node = tree.nodeOfStack(selection.stack());
        return node == CallTree.NONE ? List.of() : tree.path(node);
    }

    private void followScrolling() {
        if (table.view().lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            flow.positionProperty().addListener((property, old, position) -> fitIndentation());
            flow.heightProperty().addListener((property, old, height) -> fitIndentation());
            flow.widthProperty().addListener((property, old, width) -> fitIndentation());
        }
    }

    /** Indents the rows as far as leaves the deepest one in sight room for its name. */
    private void fitIndentation() {
        List<TreeRow> rows = table.view().getItems();
        int first = table.firstInSight();
        int deepest = 0;
        for (int at = first; at < Math.min(rows.size(), first + table.rowsInSight() + 1); at++) {
            deepest = Math.max(deepest, rows.get(at).level());
        }
        double room = table.view().getColumns().get(NAME_COLUMN).getWidth() - ROOM_FOR_NAME;
        indentation.set(Indentation.fitting(deepest, room));
    }
}
