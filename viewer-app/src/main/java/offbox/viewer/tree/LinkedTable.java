package offbox.viewer.tree;

import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import offbox.analysis.tree.FunctionTable;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.ViewState;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Spacing;
import org.jspecify.annotations.Nullable;

/** A table of costs that takes part in the shared hover, search and colours, and tells the user's choices from its own. */
public final class LinkedTable<R extends FunctionLine> {
    /** How many rows stay in sight above one that is scrolled to. */
    private static final int CONTEXT_ROWS = 2;

    /** The column of binaries gives way where it would leave the names less than this. */
    private static final double ROOM_FOR_NAMES = 340;

    private static final double TOOLTIP_WIDTH = 720;

    /** A longer name may well be cut short, so it gets a tooltip. */
    private static final int SHORT_NAME = 28;

    private final ViewState state;
    private final TableView<R> view;
    private Consumer<R> onChoose = row -> {};
    private Consumer<R> onOpen = row -> {};
    private boolean quiet;

    /** {@code onSort} must work out the rows again, in {@link Tables#order}. */
    public LinkedTable(ViewState state, String name, Runnable onSort) {
        this.state = state;
        view = Tables.table(name, List.of());
        Tables.sortInBackground(view, () -> {
            if (!quiet) {
                onSort.run();
            }
        });
        Tables.setMenuItems(view, () -> shareChosenFunction() ? FunctionMenu.items(state, view) : List.of());
        view.setRowFactory(table -> row());
        view.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (!quiet && row != null) {
                onChoose.accept(row);
            }
        });
        view.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            R row = chosen();
            if (key.getCode() == KeyCode.ENTER && row != null) {
                onOpen.accept(row);
                key.consume();
            }
        });
        view.widthProperty().addListener((property, old, width) -> {
            if (old.doubleValue() == 0 || isNarrow(old.doubleValue()) != isNarrow(width.doubleValue())) {
                fitBinaryColumn();
            }
        });
        state.matchesProperty().addListener((property, old, found) -> Tables.refill(view));
        state.coloursProperty().addListener((property, old, scheme) -> Tables.refill(view));
    }

    public TableView<R> view() {
        return view;
    }

    /** Hears of a row that the user selects. */
    public void setOnChoose(Consumer<R> onChoose) {
        this.onChoose = onChoose;
    }

    /** Hears of a double click, and of Enter. */
    public void setOnOpen(Consumer<R> onOpen) {
        this.onOpen = onOpen;
    }

    /** Sorts by the column of this title, largest first. */
    public void setColumns(List<Column<R>> columns, String sortedBy) {
        quiet = true;
        Tables.setRows(view, List.of());
        Tables.setColumns(view, columns);
        for (int at = 0; at < columns.size(); at++) {
            if (view.getColumns().get(at).getText().equals(sortedBy)) {
                Tables.sortDescending(view, at);
            }
        }
        fitBinaryColumn();
        quiet = false;
    }

    /** Shows other rows, with one of them selected, or none for -1. */
    public void setRows(List<R> rows, int selected) {
        quiet = true;
        Tables.setRows(view, rows);
        quiet = false;
        select(selected);
    }

    /** Selects a row without telling anybody, and scrolls to it if it is out of sight. */
    public void select(int row) {
        quiet = true;
        view.getSelectionModel().clearSelection();
        if (row >= 0) {
            view.getSelectionModel().select(row);
            reveal(row);
        }
        quiet = false;
    }

    public void reveal(int row) {
        if (view.getSkin() == null) {
            view.applyCss();
        }
        view.layout();
        if (row < firstInSight() || row >= firstInSight() + rowsInSight()) {
            view.scrollTo(Math.max(0, row - Math.min(CONTEXT_ROWS, rowsInSight() - 1)));
        }
    }

    public @Nullable R chosen() {
        return view.getSelectionModel().getSelectedItem();
    }

    int firstInSight() {
        if (!(view.lookup(".virtual-flow") instanceof VirtualFlow<?> flow)) {
            return 0;
        }
        // While the flow adapts to fewer rows, its position may lie outside them.
        double position = Math.max(0, Math.min(1, flow.getPosition()));
        return (int) Math.round(position * Math.max(0, view.getItems().size() - flow.getHeight() / Spacing.ROW));
    }

    int rowsInSight() {
        return Math.max(1, (int) (view.getHeight() / Spacing.ROW) - 1);
    }

    private boolean isNarrow(double width) {
        double taken = view.getColumns().stream()
                .filter(column -> !column.getText().equals(CostColumns.FUNCTION))
                .mapToDouble(TableColumn::getWidth)
                .sum();
        return width > 0 && width - taken < ROOM_FOR_NAMES;
    }

    /** The first column stays, whatever its title. */
    private void fitBinaryColumn() {
        view.getColumns().stream()
                .skip(1)
                .filter(column -> column.getText().equals(CostColumns.BINARY))
                .forEach(column -> column.setVisible(!isNarrow(view.getWidth())));
    }

    private static @Nullable Tooltip tooltipOf(FunctionLine line) {
        String name = line.function() == FunctionTable.NONE
                ? ""
                : line.functions().get(line.function()).fullName();
        if (name.length() <= SHORT_NAME) {
            return null;
        }
        Tooltip tooltip = new Tooltip(name);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(TOOLTIP_WIDTH);
        return tooltip;
    }

    /** The menu acts on the shared selection. Returns whether the chosen row has a function. */
    private boolean shareChosenFunction() {
        R row = chosen();
        if (row != null && row.function() != state.selection().function()) {
            onChoose.accept(row);
        }
        return row != null && row.function() != FunctionTable.NONE;
    }

    private TableRow<R> row() {
        TableRow<R> row = new TableRow<>();
        row.hoverProperty().addListener((property, old, hover) -> point(row));
        row.itemProperty().addListener((property, old, line) -> {
            if (row.isHover()) {
                point(row);
            }
        });
        row.setOnMouseClicked(click -> {
            if (click.getButton() == MouseButton.PRIMARY && row.getItem() != null) {
                (click.getClickCount() == 2 ? onOpen : onChoose).accept(row.getItem());
            }
        });
        return row;
    }

    /** The pointer came or left, or the rows moved under it. */
    private void point(TableRow<R> row) {
        R line = row.getItem();
        boolean hover = row.isHover();
        row.setTooltip(hover && line != null ? tooltipOf(line) : null);
        state.hover(
                line == null ? state.functions() : line.functions(),
                hover && line != null ? line.function() : FunctionTable.NONE);
    }
}
