package offbox.viewer.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.shape.Shape;
import offbox.text.Units;
import offbox.viewer.testing.FxTest;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.FunctionLabel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest extends FxTest {
    private record Row(String name, long nanos) {}

    private TableView<Row> showTable() {
        return show(() -> {
            TableView<Row> table = Tables.table(
                    "Functions",
                    List.of(
                            Column.text("Name", Row::name).grow(),
                            Column.number("Time", Row::nanos, Units::duration),
                            Column.<Row>text("Secret", row -> "x").hidden()));
            Tables.sortInBackground(
                    table,
                    () -> Tables.setRows(
                            table,
                            table.getItems().stream()
                                    .sorted(Tables.order(table))
                                    .toList()));
            Tables.setRows(table, List.of(new Row("=cmd(a,b)", 2_000_000), new Row("main", -900)));
            return table;
        });
    }

    @Test
    void csvHasPlainNumbersOfTheVisibleColumnsAndNoFormulas(@TempDir Path folder) {
        TableView<Row> table = showTable();
        answers.add(folder.resolve("out.csv"));
        onFx(() -> Tables.exportCsv(table));
        assertThat(folder.resolve("out.csv")).hasContent("Name,Time\n\"'=cmd(a,b)\",2000000\nmain,-900\n");
    }

    @Test
    void aVeryLongTableTurnsToTheSelectedRowAndExportsAllPages(@TempDir Path folder) throws IOException {
        TableView<Integer> table = fx(() -> Tables.table("Rows", List.of(Column.<Integer>text("Name", n -> "f" + n))));
        PagedTable<Integer> pages = show(() -> new PagedTable<>(table));
        onFx(() -> pages.show(IntStream.range(0, 40_001).boxed().toList()));
        assertThat(texts()).contains("f0", "1 – 20,000 of 40,001");

        onFx(() -> pages.select(31_000));
        assertThat(texts()).contains("f31000", "20,001 – 40,000 of 40,001");
        assertThat(fx(() -> table.getSelectionModel().getSelectedItem())).isEqualTo(31_000);

        clickOn(named("Next page"));
        assertThat(texts()).containsExactly("Name", "f40000", "40,001 – 40,001 of 40,001");

        clickOn(named("Previous page"));
        assertThat(texts()).contains("f20000");

        answers.add(folder.resolve("all.csv"));
        onFx(() -> Tables.exportCsv(table));
        assertThat(Files.readAllLines(folder.resolve("all.csv")))
                .hasSize(1 + 40_001)
                .endsWith("f40000");
    }

    @Test
    void aHeaderSortsByValueAndRowsAreCopiedAsTheyRead() {
        TableView<Row> table = showTable();
        clickOn("Time");
        assertThat(fx(() -> table.getItems().get(0).name())).isEqualTo("main");
        clickOn("2.00 ms").push(KeyCode.SHORTCUT, KeyCode.C);
        settle();
        assertThat(fx(() -> Clipboard.getSystemClipboard().getString()).lines())
                .containsExactly("Name\tTime", "=cmd(a,b)\t2.00 ms");
    }

    @Test
    void aTableThatShrinksKeepsItsSelectionInSight() {
        TableView<Row> table = showTable();
        onFx(() -> Tables.setRows(
                table,
                IntStream.range(0, 100).mapToObj(n -> new Row("f" + n, n)).toList()));
        clickOn("f25");

        onFx(() -> table.setMaxHeight(200));

        assertThat(texts()).contains("f25").doesNotContain("f0");
    }

    @Test
    void aSwatchThatWasFilledOutsideTheSceneTakesItsTheme() {
        FunctionLabel label = show(() -> {
            FunctionLabel made = new FunctionLabel();
            made.showThemed("main", Palette::user, "", false);
            return made;
        });

        onFx(() -> Theme.DARK.applyTo(stage.getScene()));

        assertThat(fx(() -> ((Shape) label.lookup(".swatch")).getFill())).isEqualTo(Palette.DARK.user());
    }
}
