package offbox.viewer.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import offbox.analysis.diff.Amounts;
import offbox.analysis.query.Side;
import offbox.annotate.compare.CodeChange;
import offbox.viewer.source.CodeText;
import offbox.viewer.source.Token;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** Lines or instructions of both sides with their costs. An edited line has its old text on a row above. */
final class CodeChangeTable {
    private static final PseudoClass ADDED = PseudoClass.getPseudoClass("added");
    private static final PseudoClass REMOVED = PseudoClass.getPseudoClass("removed");
    private static final PseudoClass HEADING = PseudoClass.getPseudoClass("block-heading");
    private static final double CHARACTER_WIDTH = 7.3;
    private static final int WIDEST_TEXT = 400;

    /** Rows under one title, which shows if there are several. */
    record Section(String title, List<CodeChange> rows) {}

    /** {@code change} is null for a title, and for the old text of an edited line. */
    private record Row(
            @Nullable CodeChange change,
            String before,
            String after,
            String text,
            @Nullable PseudoClass mark) {}

    private final TableView<Row> table;
    private @Nullable Amounts amounts;
    private double largest;

    CodeChangeTable(String name, double keyWidth, Function<String, List<Token>> colours) {
        table = Tables.table(
                name,
                List.of(
                        cost("Before", Side.BEFORE),
                        cost("After", Side.AFTER),
                        Column.<Row>text("Change", this::delta)
                                .width(80)
                                .styled("numeric")
                                .view(() -> {
                                    Label badge = Labels.whole("");
                                    return new Column.CellView<>(badge, row -> {
                                        double delta = row.change == null ? 0 : row.change.delta();
                                        badge.setText(delta(row));
                                        badge.getStyleClass()
                                                .setAll(
                                                        "label",
                                                        "verdict",
                                                        Math.abs(delta) < largest / 5
                                                                ? "same"
                                                                : delta > 0 ? "worse" : "better",
                                                        delta != 0 && Math.abs(delta) == largest ? "leads" : "follows");
                                    });
                                }),
                        Column.text("Was", Row::before)
                                .width(keyWidth)
                                .styled("mono")
                                .styled("muted")
                                .styled("numeric"),
                        Column.text("Is", Row::after)
                                .width(keyWidth)
                                .styled("mono")
                                .styled("muted")
                                .styled("numeric"),
                        Column.text(name, Row::text).grow().view(() -> {
                            CodeText text = new CodeText();
                            return new Column.CellView<>(
                                    text,
                                    row -> text.show(
                                            HEADING.equals(row.mark)
                                                    ? List.of(new Token(row.text, "block-title"))
                                                    : marked(row, colours)));
                        })));
        table.getColumns().forEach(column -> column.setSortable(false));
        table.getStyleClass().addAll("code-table", "code-changes");
        table.setFixedCellSize(20);
        table.setRowFactory(view -> {
            TableRow<Row> row = new TableRow<>();
            row.itemProperty()
                    .addListener((property, old, item) -> Stream.of(ADDED, REMOVED, HEADING)
                            .forEach(
                                    mark -> row.pseudoClassStateChanged(mark, item != null && mark.equals(item.mark))));
            return row;
        });
    }

    Node view() {
        return table;
    }

    /** Scrolls to the largest change. */
    void show(List<Section> sections, Amounts shownAs, String whyNone) {
        amounts = shownAs;
        List<Row> rows = new ArrayList<>();
        int mostChanged = 0;
        largest = 0;
        for (Section section : sections) {
            if (sections.size() > 1) {
                rows.add(new Row(null, "", "", section.title, HEADING));
            }
            for (CodeChange change : section.rows) {
                boolean rewritten = change.isRewritten();
                if (rewritten) {
                    rows.add(new Row(null, change.key(Side.BEFORE), "", change.text(Side.BEFORE), REMOVED));
                }
                if (Math.abs(change.delta()) > largest) {
                    largest = Math.abs(change.delta());
                    mostChanged = rows.size();
                }
                rows.add(new Row(
                        change,
                        rewritten ? "" : change.key(Side.BEFORE),
                        change.key(Side.AFTER),
                        change.text(),
                        !change.edited() ? null : change.sides().after() == null ? REMOVED : ADDED));
            }
        }
        int longest = rows.stream().mapToInt(row -> row.text.length()).max().orElse(0);
        table.getColumns()
                .get(table.getColumns().size() - 1)
                .setMinWidth((Math.min(longest, WIDEST_TEXT) + 4) * CHARACTER_WIDTH);
        table.setPlaceholder(Labels.of(whyNone, "muted"));
        Tables.setRows(table, rows);
        table.scrollTo(Math.max(0, mostChanged - 4));
    }

    private static List<Token> marked(Row row, Function<String, List<Token>> colours) {
        List<Token> tokens = new ArrayList<>(
                List.of(new Token(row.mark == null ? "  " : row.mark.equals(ADDED) ? "+ " : "- ", "comment")));
        tokens.addAll(colours.apply(row.text));
        return tokens;
    }

    private Column<Row> cost(String title, Side side) {
        return Column.<Row>text(
                        title,
                        row -> row.change == null || row.change.total(side) == 0 || amounts == null
                                ? ""
                                : amounts.format(side, (double) row.change.total(side)))
                .width(64)
                .styled("numeric");
    }

    private String delta(Row row) {
        return row.change == null || row.change.delta() == 0 || amounts == null
                ? ""
                : amounts.delta(row.change.delta());
    }
}
