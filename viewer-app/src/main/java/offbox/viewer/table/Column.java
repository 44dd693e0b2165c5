package offbox.viewer.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import offbox.text.Units;
import offbox.viewer.widgets.FunctionLabel;
import offbox.viewer.widgets.ShareBar;
import org.jspecify.annotations.Nullable;

/**
 * A column of a {@link TableView}: how its rows read, sort, look and export. {@link Tables}
 * puts columns into a table.
 */
public final class Column<R> {
    /** What one cell shows. It is made once and reused for many rows. */
    public record CellView<R>(Node node, Consumer<R> show) {}

    private static final String NUMERIC = "numeric";

    private static final long PARTS = 1_000_000_000_000L;

    final String title;
    final Function<R, String> text;
    Function<R, String> exported;
    boolean grows;
    private Comparator<R> order;
    private final List<String> styleClasses = new ArrayList<>();
    private @Nullable Supplier<CellView<R>> view;
    private double width;
    private boolean visible = true;

    private Column(String title, Function<R, String> text, Comparator<R> order, double width) {
        this.title = title;
        this.text = text;
        this.exported = text;
        this.order = order;
        this.width = width;
    }

    public static <R> Column<R> text(String title, Function<R, String> text) {
        return new Column<>(title, text, Comparator.comparing(text, String.CASE_INSENSITIVE_ORDER), 140);
    }

    /** Right-aligned in human units. CSV gets the plain number. */
    public static <R> Column<R> number(String title, ToLongFunction<R> value, LongFunction<String> format) {
        return new Column<R>(title, row -> format.apply(value.applyAsLong(row)), Comparator.comparingLong(value), 84)
                .exported(row -> Long.toString(value.applyAsLong(row)))
                .styled(NUMERIC);
    }

    /** A share from 0 to 1, as a percentage with a bar behind it. */
    public static <R> Column<R> share(String title, ToDoubleFunction<R> share) {
        Function<R, String> text = row -> Units.percent(Math.round(share.applyAsDouble(row) * PARTS), PARTS);
        return new Column<>(title, text, Comparator.comparingDouble(share), 92)
                .exported(row -> String.format(Locale.ROOT, "%.4f", 100 * share.applyAsDouble(row)))
                .styled(NUMERIC)
                .view(() -> {
                    ShareBar bar = new ShareBar();
                    return new CellView<>(bar, row -> bar.show(share.applyAsDouble(row), text.apply(row)));
                });
    }

    /** A function's name that takes the spare width; {@code show} calls {@link FunctionLabel#show}. */
    public static <R> Column<R> function(String title, Function<R, String> name, BiConsumer<R, FunctionLabel> show) {
        return text(title, name).grow().view(() -> {
            FunctionLabel label = new FunctionLabel();
            return new CellView<>(label, row -> show.accept(row, label));
        });
    }

    public Column<R> width(double width) {
        this.width = width;
        return this;
    }

    /** Takes the width that the other columns leave, but no less than its own. */
    public Column<R> grow() {
        grows = true;
        return this;
    }

    /** Hidden until the user asks for it. */
    public Column<R> hidden() {
        visible = false;
        return this;
    }

    /** Adds a style class: "muted", "mono", "numeric", or one of the pane's own */
    public Column<R> styled(String styleClass) {
        styleClasses.add(styleClass);
        return this;
    }

    public Column<R> order(Comparator<R> order) {
        this.order = order;
        return this;
    }

    /** What CSV gets, where that is not the text. */
    public Column<R> exported(Function<R, String> exported) {
        this.exported = exported;
        return this;
    }

    public Column<R> view(Supplier<CellView<R>> view) {
        this.view = view;
        return this;
    }

    TableColumn<R, R> forTable() {
        TableColumn<R, R> column = new TableColumn<>(title);
        column.setUserData(this);
        column.setComparator(order);
        column.setPrefWidth(width);
        column.setVisible(visible);
        column.setReorderable(false);
        column.getStyleClass().addAll(styleClasses);
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(ignored -> new TableCell<>() {
            private final BiConsumer<Labeled, @Nullable R> filler = filler();

            @Override
            protected void updateItem(R row, boolean empty) {
                super.updateItem(row, empty);
                filler.accept(this, empty ? null : row);
            }

            /** An equal row may read differently under another query. */
            @Override
            protected boolean isItemChanged(R old, R row) {
                return true;
            }
        });
        return column;
    }

    double leastWidth() {
        return width;
    }

    Comparator<R> order() {
        return order;
    }

    private BiConsumer<Labeled, @Nullable R> filler() {
        if (view == null) {
            return (cell, row) -> cell.setText(row == null ? null : text.apply(row));
        }
        CellView<R> cellView = view.get();
        return (cell, row) -> {
            // A node that left the scene would be styled anew on its return.
            cell.setGraphic(cellView.node());
            cellView.node().setVisible(row != null);
            cell.setAccessibleText(row == null ? null : text.apply(row));
            if (row != null) {
                cellView.show().accept(row);
            }
        };
    }
}
