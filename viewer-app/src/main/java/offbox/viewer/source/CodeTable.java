package offbox.viewer.source;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import javafx.scene.shape.SVGPath;
import javafx.scene.text.Text;
import offbox.analysis.query.Measure;
import offbox.annotate.Annotation;
import offbox.annotate.Charge;
import offbox.annotate.SourceLine;
import offbox.text.Units;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.theme.Fonts;
import offbox.viewer.widgets.ShareBar;
import org.jspecify.annotations.Nullable;

/** Source lines or instructions, with their shares of the function's total. */
final class CodeTable {
    private static final int ROW_HEIGHT = 20;
    private static final int WIDEST_TEXT = 400;
    private static final int CELL_PADDING = 12;
    private static final PseudoClass LINKED = PseudoClass.getPseudoClass("linked");
    private static final PseudoClass FOUND = PseudoClass.getPseudoClass("found");
    private static final PseudoClass FAINT = PseudoClass.getPseudoClass("faint");
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("block-heading");

    final TableView<CodeRow> view;

    /** The rows of this line are marked. */
    final ObjectProperty<@Nullable SourceLine> linked = new SimpleObjectProperty<>();

    final ObjectProperty<Predicate<CodeRow>> found = new SimpleObjectProperty<>(row -> false);

    private final TableColumn<CodeRow, ?> keyColumn;
    private final TableColumn<CodeRow, ?> textColumn;
    private final Consumer<CodeRow> follow;
    private final double characterWidth;
    private JumpLanes lanes = new JumpLanes(List.of());
    private int rowToCentre = CodeRow.NO_ROW;
    private long whole;
    private @Nullable Measure measure;

    private CodeTable(String name, String keyTitle, List<Column<CodeRow>> extra, Consumer<CodeRow> follow) {
        this.follow = follow;
        Text sample = new Text("0");
        sample.setFont(Fonts.MONO);
        characterWidth = sample.getLayoutBounds().getWidth();
        List<Column<CodeRow>> columns = new ArrayList<>(List.of(
                share("Self", Charge::self),
                amount("Self cost", Charge::self),
                share("Total", Charge::total),
                amount("Total cost", Charge::total)));
        columns.addAll(extra);
        columns.add(Column.text(keyTitle, CodeRow::key)
                .styled("mono")
                .styled("muted")
                .styled("numeric"));
        columns.add(Column.text(name, CodeRow::text).grow().view(() -> {
            CodeText text = new CodeText();
            return new Column.CellView<>(text, row -> text.show(row.tokens()));
        }));
        view = Tables.table(name, columns);
        view.sceneProperty().addListener((property, old, scene) -> reveal(rowToCentre));
        view.heightProperty().addListener((property, old, height) -> reveal(rowToCentre));
        keyColumn = view.getColumns().get(columns.size() - 2);
        textColumn = view.getColumns().get(columns.size() - 1);
        view.getColumns().forEach(column -> column.setSortable(false));
        view.getStyleClass().add("code-table");
        view.setFixedCellSize(ROW_HEIGHT);
        view.setRowFactory(table -> new Row());
        view.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ENTER && selected() != null) {
                follow.accept(selected());
                key.consume();
            }
        });
    }

    /** @param follow hears of a double click or Enter */
    static CodeTable ofSource(Consumer<CodeRow> follow) {
        return new CodeTable("Source", "Line", List.of(), follow);
    }

    static CodeTable ofInstructions(Consumer<CodeRow> follow) {
        Column<CodeRow> line = Column.<CodeRow>text(
                        "Line",
                        row -> row.place() == null
                                ? ""
                                : Integer.toString(row.place().line()))
                .width(44)
                .hidden()
                .styled("mono")
                .styled("muted")
                .styled("numeric");
        CodeTable table = new CodeTable("Instructions", "Address", List.of(line), follow);
        table.addJumpColumn();
        return table;
    }

    void show(List<CodeRow> rows, Annotation annotation) {
        whole = annotation.charge().total();
        measure = annotation.analysis().measure();
        lanes = new JumpLanes(rows);
        int keyLength = keyColumn.getText().length();
        int textLength = 0;
        for (CodeRow row : rows) {
            keyLength = Math.max(keyLength, row.key().length());
            textLength = row.kind() == CodeRow.Kind.OUTSIDE ? textLength : Math.max(textLength, row.width());
        }
        keyColumn.setPrefWidth(Math.ceil(keyLength * characterWidth) + CELL_PADDING);
        textColumn.setMinWidth(Math.ceil(Math.min(textLength, WIDEST_TEXT) * characterWidth) + CELL_PADDING);
        Tables.setRows(view, rows);
    }

    List<CodeRow> rows() {
        return view.getItems();
    }

    @Nullable
    CodeRow selected() {
        return view.getSelectionModel().getSelectedItem();
    }

    /** The costliest of the rows that pass, the first of equals, or {@link CodeRow#NO_ROW}. */
    int hottest(Predicate<CodeRow> passes) {
        List<CodeRow> rows = rows();
        int best = CodeRow.NO_ROW;
        for (int at = 0; at < rows.size(); at++) {
            if (passes.test(rows.get(at))
                    && (best < 0
                            || Charge.BY_HEAT.compare(
                                            rows.get(at).charge(),
                                            rows.get(best).charge())
                                    > 0)) {
                best = at;
            }
        }
        return best;
    }

    void select(int row) {
        if (row != CodeRow.NO_ROW) {
            view.getSelectionModel().clearAndSelect(row);
            reveal(row);
        }
    }

    /** Scrolls a row to the middle, unless it is in sight. */
    void reveal(int row) {
        if (row != CodeRow.NO_ROW) {
            BackgroundWork.later(() -> centre(row));
        }
    }

    private void centre(int row) {
        if (view.getScene() == null || view.getHeight() == 0) {
            // A table that was only just shown gets its place and size with the next frame.
            rowToCentre = row;
            return;
        }
        rowToCentre = CodeRow.NO_ROW;
        view.layout();
        if (view.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            IndexedCell<?> first = flow.getFirstVisibleCell();
            IndexedCell<?> last = flow.getLastVisibleCell();
            if (first == null || last == null || row <= first.getIndex() || row >= last.getIndex()) {
                view.scrollTo(Math.max(0, row - (int) (flow.getHeight() / ROW_HEIGHT / 2)));
            }
        }
    }

    private Column<CodeRow> share(String title, ToLongFunction<Charge> cost) {
        return Column.<CodeRow>share(title, row -> Units.share(cost.applyAsLong(row.charge()), whole))
                .width(60)
                .view(() -> {
                    ShareBar bar = new ShareBar();
                    return new Column.CellView<>(bar, row -> {
                        long value = cost.applyAsLong(row.charge());
                        bar.show(Units.share(value, whole), value == 0 ? "" : Units.percent(value, whole));
                    });
                });
    }

    private Column<CodeRow> amount(String title, ToLongFunction<Charge> cost) {
        return Column.<CodeRow>number(
                        title,
                        row -> cost.applyAsLong(row.charge()),
                        value -> value == 0 || measure == null ? "" : measure.format(value))
                .hidden();
    }

    private void addJumpColumn() {
        TableColumn<CodeRow, Void> jumps = new TableColumn<>("");
        jumps.getStyleClass().add("jumps");
        jumps.setSortable(false);
        jumps.setReorderable(false);
        jumps.setResizable(false);
        jumps.setPrefWidth(JumpLanes.WIDTH);
        jumps.setCellFactory(column -> new JumpCell());
        view.getColumns().add(view.getColumns().size() - 1, jumps);
    }

    private final class JumpCell extends TableCell<CodeRow, Void> {
        private final SVGPath arrows = new SVGPath();

        JumpCell() {
            arrows.getStyleClass().add("jump");
            Pane holder = new Pane(arrows);
            holder.setMinSize(JumpLanes.WIDTH, ROW_HEIGHT);
            holder.setMaxSize(JumpLanes.WIDTH, ROW_HEIGHT);
            setGraphic(holder);
        }

        @Override
        protected void updateItem(Void nothing, boolean empty) {
            super.updateItem(null, empty);
            arrows.setContent(empty ? "" : lanes.path(getIndex(), ROW_HEIGHT));
        }

        @Override
        protected boolean isItemChanged(Void old, Void nothing) {
            return true;
        }
    }

    private final class Row extends TableRow<CodeRow> {
        private final InvalidationListener marker = changed -> mark();

        Row() {
            linked.addListener(new WeakInvalidationListener(marker));
            found.addListener(new WeakInvalidationListener(marker));
            itemProperty().addListener(marker);
            selectedProperty().addListener(marker);
            setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 2 && getItem() != null) {
                    follow.accept(getItem());
                }
            });
        }

        private void mark() {
            CodeRow row = getItem();
            SourceLine place = linked.get();
            Predicate<CodeRow> matches = found.get();
            boolean plain = !isSelected() && row != null;
            pseudoClassStateChanged(LINKED, plain && place != null && place.equals(row.place()));
            pseudoClassStateChanged(FOUND, plain && matches.test(row));
            pseudoClassStateChanged(FAINT, plain && row.kind() == CodeRow.Kind.OUTSIDE);
            pseudoClassStateChanged(HEADING, plain && row.kind() == CodeRow.Kind.HEADING);
        }
    }
}
