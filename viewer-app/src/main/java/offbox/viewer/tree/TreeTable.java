package offbox.viewer.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.CallTree.Step;
import offbox.analysis.tree.FunctionSearch;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.Selection;
import offbox.viewer.state.ViewState;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A call tree as a plain table of the rows that are open. JavaFX's TreeTableView would indent each level, and walk its items on the UI thread. */
public final class TreeTable<T extends Trees> {
    /** What indentation leaves of the column of names. */
    private static final double ROOM_FOR_NAME = 230;

    private final ViewState state;
    private final LinkedTable<TreeRow<T>> table;
    private final Consumer<T> beforeRows;
    private final ObjectProperty<Indentation> indentation = new SimpleObjectProperty<>(Indentation.FULL);
    private final LatestJob job = new LatestJob();
    /** The changes that no shown outline has yet. An overtaken job is dropped, so each job applies them all. */
    private final List<Consumer<Outline<T>>> pending = new ArrayList<>();

    private @Nullable Supplier<T> source;
    private boolean sortable = true;
    private @Nullable Outline<T> outline;
    private Selection ownSelection = Selection.NONE;

    private record Listing<T extends Trees>(
            Outline<T> outline, List<TreeRow<T>> rows, int selectedRow, int rowInSight) {}
    /** @param beforeRows hears of the trees whose rows are about to be shown */
    public TreeTable(ViewState state, String name, Consumer<T> beforeRows) {
        this.state = state;
        this.beforeRows = beforeRows;
        table = new LinkedTable<>(state, name, this::list);
        table.setOnChoose(this::choose);
        table.setOnOpen(this::toggle);
        Theme.addStylesheet(view(), TreeTable.class, "tree.css");
        view().addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        view().skinProperty().addListener((property, old, skin) -> followScrolling());
    }

    public TableView<TreeRow<T>> view() {
        return table.view();
    }
    /** Sorts by the column of this title, if there is one. */
    public void setColumns(List<Column<TreeRow<T>>> columns, String sortedBy) {
        table.setColumns(columns, sortedBy);
        sortable = true;
    }
    /** The column that shows the tree itself. */
    public Column<TreeRow<T>> names() {
        return Column.<TreeRow<T>>text(CostColumns.FUNCTION, row -> row.tree().name(row.node()))
                .exported(row -> row.tree().fullName(row.node()))
                .width(ROOM_FOR_NAME + Indentation.FULL.of(8))
                .grow()
                .view(() -> {
                    NameCell<T> cell = new NameCell<>(state, indentation, this::toggle);
                    return new Column.CellView<>(cell, cell::show);
                });
    }
    /** Makes the trees in the background, and opens what was open before.
     *
     * @param fitColumns whether the present columns can read their rows
     */
    public void show(Supplier<T> trees, boolean fitColumns) {
        source = trees;
        sortable = fitColumns;
        list();
    }
    /** Before trees that have nothing in common with the present ones. */
    public void forget() {
        job.cancel();
        source = null;
        outline = null;
        pending.clear();
        ownSelection = Selection.NONE;
    }
    /** The buttons that open and close rows, and step through what the search found. */
    public List<Button> actions() {
        Button previous = Buttons.icon(Feather.ARROW_UP, "Previous match", () -> stepToMatch(-1));
        Button next = Buttons.icon(Feather.ARROW_DOWN, "Next match", () -> stepToMatch(1));
        Runnable showSteps = () -> List.of(previous, next).forEach(button -> Labels.show(button, state.isSearching()));
        state.matchesProperty().addListener((property, old, found) -> showSteps.run());
        showSteps.run();
        return List.of(
                previous,
                next,
                Buttons.icon(Feather.ZAP, "Open the hot path", () -> changeBelowChosen(Outline::openHotPath)),
                Buttons.icon(
                        Feather.PLUS_SQUARE, "Open everything below (*)", () -> changeBelowChosen(Outline::openAll)),
                Buttons.icon(Feather.MINUS_SQUARE, "Close all", () -> change(Outline::closeAll)),
                Buttons.icon(Feather.DOWNLOAD, "Export the tree as CSV", () -> Tables.exportCsv(view())));
    }

    public void openMatches() {
        FunctionSearch search = state.searchProperty().get();
        if (!search.isEmpty()) {
            change(opened -> opened.openMatches(search));
        }
    }
    /** Selects the row of what another pane has selected. {@code pathIn} gives its path, off the UI thread. */
    public void followSelection(Function<T, List<Step>> pathIn) {
        Selection selection = state.selection();
        if (selection.equals(ownSelection) && !selection.equals(Selection.NONE)) {
            return;
        }
        ownSelection = Selection.NONE;
        if (selection.hasFunction()) {
            FunctionRef function = state.functions().ref(selection.function());
            change(opened -> opened.select(function, pathIn.apply(opened.trees())));
        } else if (!selection.path().isEmpty()) {
            change(opened -> opened.select(selection.path()));
        } else if (table.chosen() != null) {
            change(Outline::deselect);
        }
    }

    private void change(Consumer<Outline<T>> change) {
        pending.add(change);
        list();
    }

    private void changeBelowChosen(BiConsumer<Outline<T>, List<Step>> change) {
        TreeRow<T> row = table.chosen();
        List<Step> path = row == null ? List.of() : row.tree().path(row.node());
        change(opened -> change.accept(opened, path));
    }

    private void list() {
        Supplier<T> trees = source;
        if (trees == null) {
            return;
        }
        Outline<T> before = outline;
        List<Consumer<Outline<T>>> changes = List.copyOf(pending);
        Comparator<TreeRow<T>> chosen = sortable ? Tables.order(view()) : Comparator.comparingInt(row -> 0);
        job.submit(
                () -> {
                    Outline<T> next = before == null ? new Outline<>(trees.get()) : new Outline<>(trees.get(), before);
                    changes.forEach(change -> change.accept(next));
                    List<TreeRow<T>> rows = next.rows(
                            chosen.thenComparing((one, other) -> next.trees().compare(one.node(), other.node())));
                    return new Listing<>(next, rows, indexOf(rows, next.selected()), indexOf(rows, next.inSight()));
                },
                listing -> {
                    pending.removeAll(changes);
                    showRows(listing);
                });
    }

    private void showRows(Listing<T> listing) {
        outline = listing.outline();
        beforeRows.accept(outline.trees());
        table.setRows(listing.rows(), listing.selectedRow());
        if (listing.rowInSight() >= 0) {
            table.reveal(listing.rowInSight());
        }
        fitIndentation();
    }

    private int indexOf(List<TreeRow<T>> rows, int node) {
        for (int at = 0; node != CallTree.NONE && at < rows.size(); at++) {
            if (rows.get(at).node() == node) {
                return at;
            }
        }
        return -1;
    }

    private void choose(TreeRow<T> row) {
        List<Step> path = row.tree().path(row.node());
        pending.add(opened -> opened.mark(path));
        if (job.busyProperty().get()) {
            list();
        } // Set first, for owners that follow the selection at once.
        ownSelection = Selection.ofNode(row.tree(), row.node());
        state.select(row.tree(), row.node());
        ownSelection = state.selection();
    }

    private void toggle(TreeRow<T> row) {
        List<Step> path = row.tree().path(row.node());
        change(row.open() ? opened -> opened.close(path) : opened -> opened.open(path));
    }

    private void press(KeyEvent key) {
        TreeRow<T> row = table.chosen();
        if (row == null || key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        if (key.getCode() == KeyCode.MULTIPLY || key.getText().equals("*")) {
            changeBelowChosen(Outline::openAll);
        } else if (key.getCode() == (row.open() ? KeyCode.LEFT : KeyCode.RIGHT)) {
            toggle(row);
        } else if (key.getCode() == KeyCode.LEFT) {
            goTo(indexOf(view().getItems(), row.tree().parent(row.node())));
        } else if (key.getCode() == KeyCode.RIGHT) {
            goTo(view().getSelectionModel().getSelectedIndex() + 1);
        } else {
            return;
        }
        key.consume();
    }

    private void goTo(int index) {
        if (index >= 0) {
            table.select(index);
            choose(view().getItems().get(index));
        }
    }

    private void stepToMatch(int step) {
        List<TreeRow<T>> rows = view().getItems();
        int from = view().getSelectionModel().getSelectedIndex();
        for (int distance = 1; distance <= rows.size(); distance++) {
            int index = Math.floorMod((from < 0 && step < 0 ? 0 : from) + step * distance, rows.size());
            if (state.matches(rows.get(index).function())) {
                goTo(index);
                return;
            }
        }
    }

    private void followScrolling() {
        if (view().lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            flow.positionProperty().addListener((property, old, position) -> fitIndentation());
            flow.heightProperty().addListener((property, old, height) -> fitIndentation());
            flow.widthProperty().addListener((property, old, width) -> fitIndentation());
        }
    }
    /** Indents the rows as far as leaves the deepest one in sight room for its name. */
    private void fitIndentation() {
        List<TreeRow<T>> rows = view().getItems();
        int first = table.firstInSight();
        int deepest = 0;
        for (int at = first; at < Math.min(rows.size(), first + table.rowsInSight() + 1); at++) {
            deepest = Math.max(deepest, rows.get(at).level());
        }
        double width = view().getColumns().stream()
                .filter(column -> column.getText().equals(CostColumns.FUNCTION))
                .mapToDouble(TableColumn::getWidth)
                .sum();
        indentation.set(Indentation.fitting(deepest, width - ROOM_FOR_NAME));
    }
}
