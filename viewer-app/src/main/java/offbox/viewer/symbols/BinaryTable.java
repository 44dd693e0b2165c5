package offbox.viewer.symbols;

import java.util.Comparator;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;

/** The columns of the table of binaries. */
final class BinaryTable {
    private static final int TOTAL_COLUMN = 2;

    private BinaryTable() {}

    static TableView<BinaryRow> create() {
        TableView<BinaryRow> table = Tables.table(
                "Binaries",
                List.of(
                        Column.<BinaryRow>text("Binary", row -> row.binary().name())
                                .width(130)
                                .grow(),
                        Column.text("Status", BinaryRow::status)
                                .order(Comparator.comparing(row -> row.binary().status()))
                                .view(BinaryTable::badge)
                                .width(84),
                        Column.share("Total", BinaryRow::total).width(76),
                        Column.share("Self", BinaryRow::self).width(76),
                        Column.text("Names", BinaryRow::names)
                                .order(Comparator.comparing(row -> row.binary().names()))
                                .width(100),
                        Column.text("Found in", BinaryRow::source)
                                .styled("muted")
                                .styled("path")
                                .width(110)
                                .grow(),
                        Column.<BinaryRow>text("Path", row -> row.binary().path())
                                .styled("path")
                                .grow()
                                .hidden(),
                        Column.text("Build id", BinaryRow::buildId)
                                .styled("mono")
                                .width(310)
                                .hidden()));
        Tables.sortDescending(table, TOTAL_COLUMN);
        return table;
    }

    private static Column.CellView<BinaryRow> badge() {
        Label badge = new Label();
        return new Column.CellView<>(badge, row -> {
            badge.setText(row.status());
            badge.getStyleClass().setAll("label", "badge", row.tone());
        });
    }
}
