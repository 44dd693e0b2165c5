package offbox.viewer.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Skin;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.TableViewSkin;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Menus;

/**
 * Sets a table up like all others: columns that sort and hide, Shortcut+C to copy the selected rows, and a context menu
 * that also exports CSV.
 */
public final class Tables {
    private static final double SCROLL_BAR_ROOM = 12;

    private Tables() {}

    /** The name says what the table lists, for screen readers and as the name of the exported file */
    public static <R> TableView<R> table(String name, List<Column<R>> columns) {
        TableView<R> table = new TableView<>() {
            @Override
            protected Skin<?> createDefaultSkin() {
                return new TableViewSkin<>(this) {
                    @Override
                    protected VirtualFlow<TableRow<R>> createVirtualFlow() {
                        return new RowFlow<>();
                    }
                };
            }
        };
        table.setFixedCellSize(Spacing.ROW);
        table.setTableMenuButtonVisible(true);
        table.setPlaceholder(new Label());
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        setColumns(table, columns);
        keepSelectionInSight(table);
        equip(table, name);
        return table;
    }

    public static <R> void setColumns(TableView<R> table, List<Column<R>> columns) {
        table.getColumns().setAll(columns.stream().map(Column::forTable).toList());
        keepFitted(table, table.getColumns());
    }

    /** Puts the items that {@code items} gives, when the menu opens, above those for copying and exporting. */
    public static void setMenuItems(Control table, Supplier<List<MenuItem>> items) {
        table.getProperties().put(OwnItems.class, new OwnItems(items));
    }

    /** Sorts by this column, largest first. */
    public static <R> void sortDescending(TableView<R> table, int column) {
        table.getColumns().get(column).setSortType(TableColumn.SortType.DESCENDING);
        table.getSortOrder().setAll(List.of(table.getColumns().get(column)));
    }

    /**
     * Leaves sorting to the table's owner, who applies {@link #order} off the UI thread and calls {@link #setRows}.
     * {@code onChange} hears of each click on a header.
     */
    public static <R> void sortInBackground(TableView<R> table, Runnable onChange) {
        table.setSortPolicy(ignored -> true);
        table.setOnSort(event -> {
            event.consume();
            if (!table.getProperties().containsKey(TableRows.class)) {
                onChange.run();
            }
        });
    }

    /** Shows rows that are already sorted and will not change. It copies nothing, and keeps the header's arrows. */
    public static <R> void setRows(TableView<R> table, List<R> rows) {
        show(table, new TableRows<>(rows, 0, rows.size()));
    }

    static <R> void show(TableView<R> table, TableRows<R> rows) {
        List<TableColumn<R, ?>> sortOrder = List.copyOf(table.getSortOrder());
        table.getProperties().put(TableRows.class, true);
        table.getSelectionModel().clearSelection();
        table.setItems(rows);
        table.getSortOrder().setAll(sortOrder);
        table.getProperties().remove(TableRows.class);
    }

    /** Fills the cells in sight again. {@link TableView#refresh} would make new ones, which takes far longer. */
    public static void refill(TableView<?> table) {
        for (Node node : table.lookupAll(".table-cell")) {
            if (node instanceof IndexedCell<?> cell) {
                cell.updateIndex(cell.getIndex());
            }
        }
    }

    /** The order that the user chose, safe to use on any thread. */
    public static <R> Comparator<R> order(TableView<R> table) {
        Comparator<R> order = Comparator.comparingInt(row -> 0);
        for (TableColumn<R, ?> column : table.getSortOrder()) {
            Comparator<R> next = Tables.<R>definition(column).order();
            order = order.thenComparing(
                    column.getSortType() == TableColumn.SortType.DESCENDING ? next.reversed() : next);
        }
        return order;
    }

    private record OwnItems(Supplier<List<MenuItem>> items) {}

    private static <R> void equip(TableView<R> table, String name) {
        List<TableColumn<R, ?>> columns = table.getColumns();
        table.setAccessibleText(name);
        table.setMinSize(0, 0);
        table.widthProperty().addListener((property, old, width) -> fit(table, columns));
        Runnable copy = () -> new TableText<R>(
                        visible(columns), List.copyOf(table.getSelectionModel().getSelectedItems()))
                .copy(table);
        table.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.isShortcutDown() && !key.isShiftDown() && key.getCode() == KeyCode.C) {
                copy.run();
                key.consume();
            }
        });
        Menus.onRequest(table, () -> {
            List<MenuItem> items = new ArrayList<>();
            if (table.getProperties().get(OwnItems.class) instanceof OwnItems own) {
                items.addAll(own.items().get());
            }
            if (!items.isEmpty()) {
                items.add(new SeparatorMenuItem());
            }
            items.add(Buttons.item("Copy rows", copy));
            items.add(Buttons.item("Export table as CSV…", () -> exportCsv(table)));
            return items;
        });
        table.getProperties()
                .put(
                        CsvExport.class,
                        new CsvExport(() -> new TableText<R>(
                                        visible(columns),
                                        table.getItems() instanceof TableRows<R> rows
                                                ? rows.all()
                                                : List.copyOf(table.getItems()))
                                .export(table, name)));
    }

    private record CsvExport(Runnable action) {}

    /** Asks for a file and writes the table's visible columns to it. */
    public static void exportCsv(Control table) {
        ((CsvExport) Objects.requireNonNull(table.getProperties().get(CsvExport.class)))
                .action()
                .run();
    }

    private static <R> List<Column<R>> visible(List<? extends TableColumnBase<?, ?>> columns) {
        return columns.stream()
                .filter(column -> column.isVisible() && column.getUserData() instanceof Column)
                .map(Tables::<R>definition)
                .toList();
    }

    private static void keepFitted(Control table, List<? extends TableColumnBase<?, ?>> columns) {
        columns.forEach(column -> column.visibleProperty().addListener((property, old, shown) -> fit(table, columns)));
        fit(table, columns);
    }

    private static void fit(Control table, List<? extends TableColumnBase<?, ?>> columns) {
        double spare = table.getWidth() - SCROLL_BAR_ROOM;
        List<TableColumnBase<?, ?>> growing = new ArrayList<>();
        for (TableColumnBase<?, ?> column : columns) {
            if (column.isVisible() && column.getUserData() instanceof Column<?> definition && definition.grows) {
                growing.add(column);
            } else if (column.isVisible()) {
                spare -= column.getWidth();
            }
        }
        for (TableColumnBase<?, ?> column : growing) {
            column.setPrefWidth(Math.max(definition(column).leastWidth(), Math.floor(spare / growing.size())));
        }
    }

    @SuppressWarnings("unchecked") // Column put itself there, and its row type is the table's.
    private static <R> Column<R> definition(TableColumnBase<?, ?> column) {
        return (Column<R>) column.getUserData();
    }

    /** A table shrinks when the timeline above it fills or a second pane opens, which must not hide its selection. */
    private static void keepSelectionInSight(TableView<?> table) {
        table.heightProperty().addListener((property, old, height) -> {
            int row = table.getSelectionModel().getSelectedIndex();
            if (row >= 0
                    && height.doubleValue() < old.doubleValue()
                    && table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow
                    && flow.getVisibleCell(row) != null) {
                BackgroundWork.later(() -> flow.scrollTo(row));
            }
        });
    }
}
