package offbox.viewer.table;

import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import offbox.text.Units;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.kordamp.ikonli.feather.Feather;

/**
 * A table of up to millions of rows, a page at a time. At every frame JavaFX walks over all rows above those in sight,
 * which far down in such a table takes a tenth of a second. An export has all pages.
 */
public final class PagedTable<R> extends BorderPane {
    private static final int PAGE = 20_000;
    /** How many rows stay in sight above one that is scrolled to. */
    private static final int CONTEXT_ROWS = 2;

    private final TableView<R> table;
    private final Label range = Labels.whole("", "muted", "small-text");
    private final List<Button> backwards;
    private final List<Button> forwards;
    private final HBox pager = new HBox();
    private List<R> rows = List.of();
    private int first;

    public PagedTable(TableView<R> table) {
        super(table);
        this.table = table;
        backwards = List.of(
                Buttons.icon(Feather.CHEVRONS_LEFT, "First page", () -> turnTo(0)),
                Buttons.icon(Feather.CHEVRON_LEFT, "Previous page", () -> turnTo(first - 1)));
        forwards = List.of(
                Buttons.icon(Feather.CHEVRON_RIGHT, "Next page", () -> turnTo(first + PAGE)),
                Buttons.icon(Feather.CHEVRONS_RIGHT, "Last page", () -> turnTo(rows.size() - 1)));
        pager.getChildren().addAll(backwards);
        pager.getChildren().add(range);
        pager.getChildren().addAll(forwards);
        pager.setAlignment(Pos.CENTER);
        pager.getStyleClass().add("pager");
        setMinSize(0, 0);
    }

    /** Shows the first of rows that are already sorted and will not change. */
    public void show(List<R> sorted) {
        rows = sorted;
        setBottom(rows.size() > PAGE ? pager : null);
        turnTo(0);
    }

    /** Selects one of all the rows, and brings it into sight. */
    public void select(int index) {
        if (index / PAGE != first / PAGE) {
            turnTo(index);
        }
        table.getSelectionModel().clearAndSelect(index - first);
        table.scrollTo(Math.max(0, index - first - CONTEXT_ROWS));
    }

    private void turnTo(int index) {
        first = index / PAGE * PAGE;
        int end = Math.min(rows.size(), first + PAGE);
        table.scrollTo(0);
        Tables.show(table, new TableRows<>(rows, first, end));
        range.setText(Units.count(first + 1) + " – " + Units.count(end) + " of " + Units.count(rows.size()));
        backwards.forEach(button -> button.setDisable(first == 0));
        forwards.forEach(button -> button.setDisable(end == rows.size()));
    }
}
