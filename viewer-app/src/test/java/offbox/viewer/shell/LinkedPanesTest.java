package offbox.viewer.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import offbox.cli.Run;
import offbox.testing.Checkout;
import offbox.text.Units;
import offbox.viewer.details.DetailsPane;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Tables;
import offbox.viewer.testing.WindowTest;
import offbox.viewer.timeline.TimelinePane;
import offbox.viewer.tree.CostLine;
import org.junit.jupiter.api.Test;

/** The whole window on the examples, checked against the command line. */
class LinkedPanesTest extends WindowTest {
    private static final String SELECTED = "find_collisions";

    private Path file;
    private RecordingState state;

    @Test
    void anExampleIsZoomedSearchedAndExported() throws IOException {
        openExample("before.data");
        double whole = flameBox("all").getWidth();
        assertThat(flameBox("render_tile").getWidth()).isLessThan(whole / 2);

        clickOn(flameBox("render_tile"));
        assertThat(flameBox("render_tile").getWidth()).isEqualTo(whole);

        push(KeyCode.SHORTCUT, KeyCode.F).write("rasterize", 0);
        long found = number(row(report(), "symbol", "rasterize"), "total");
        assertThat(texts()).contains(Units.percent(found, sum(report(), "self")));

        answers.add(folder.resolve("flame.svg"));
        push(KeyCode.SHORTCUT, KeyCode.E);
        settle();
        assertThat(folder.resolve("flame.svg"))
                .content()
                .contains("<svg", "rasterize", ">draw_layers<")
                .doesNotContain(">encode_png<");
    }

    @Test
    void twoExamplesKeepTheirOwnFiltersAndSelections() {
        RecordingState before = openExample("before.data");
        dragTimeRange();
        clickOn(flameBox("render_tile"));
        long filtered = sum(report(), "self");

        RecordingState after = openExample("after.data");

        assertThat(fx(after::selection).hasFunction()).isFalse();
        assertThat(fx(after::query).flags()).isEmpty();
        assertThat(fx(after::analysis).total()).isEqualTo(sum(report(), "self"));
        clickOn("before.data");
        assertThat(texts()).contains("time", "Call path");
        assertThat(fx(before::analysis).total()).isEqualTo(filtered);
    }

    @Test
    void aSelectionAndATimeRangeReachEveryPaneWithTheNumbersOfTheReport() throws IOException {
        openExample("before.data");
        clickOn(flameBox(SELECTED)).type(KeyCode.ESCAPE);
        long unfiltered = number(row(report(), "symbol", SELECTED), "total");
        dragTimeRange();
        List<Map<String, String>> report = report();
        long all = sum(report, "self");
        long self = number(row(report, "symbol", SELECTED), "self");
        long total = number(row(report, "symbol", SELECTED), "total");
        assertThat(total).isBetween(1L, unfiltered - 1);

        assertThat(textsOf(lookup((Node node) -> node instanceof DetailsPane).query()))
                .containsSubsequence(SELECTED, "Total", costAndShare(total, all), "Self", costAndShare(self, all));
        assertThat(textsOf(lookup(".status-bar").query())).anyMatch(text -> text.contains(Units.duration(all)));

        moveTo(flameBox(SELECTED));
        settle();
        assertThat(textsOf(lookup(".hover-card").query()))
                .containsSubsequence(SELECTED, costAndShare(total, all), costAndShare(self, all));

        show(PaneId.TREE);
        assertThat(selectedRow("Call tree")).containsExactly(SELECTED, self, total);

        show(PaneId.FUNCTIONS);
        assertThat(selectedRow("Functions")).containsExactly(SELECTED, self, total);
        assertThat(columns(exported("Functions"), "Function", "Self", "Total"))
                .containsExactlyInAnyOrderElementsOf(columns(report, "symbol", "self", "total"));
        assertThat(sum(exported("Callers"), "Cost")).isEqualTo(total);

        Map<String, String> hottest = report("--no-children").get(0);
        assertThat(textsOf(show(PaneId.OVERVIEW)))
                .containsSubsequence(
                        hottest.get("symbol"),
                        Units.duration(number(hottest, "self")),
                        Units.percent(number(hottest, "self"), all));

        assertThat(textsOf(show(PaneId.SOURCE)))
                .contains(SELECTED)
                .anyMatch(text -> text.contains("self " + Units.duration(self))
                        && text.contains("total " + Units.duration(total)));
        assertThat(textsOf(show(PaneId.HEATMAP))).contains(SELECTED);
    }

    @Test
    void aTimeRangeGivesTheSystemCallsOfTheCommandLine() throws IOException {
        openExample("syscalls.data");
        show(PaneId.SYSCALLS);
        long unfiltered = sum(exported("System calls by name"), "Calls");
        dragTimeRange();

        List<Map<String, String>> shown = exported("System calls by name");

        assertThat(sum(shown, "Calls")).isBetween(1L, unfiltered - 1);
        assertThat(sum(shown, "Calls")).isEqualTo(sum(run("syscalls", "--summary"), "calls"));
        assertThat(sum(shown, "Total")).isEqualTo(sum(run("syscalls", "--summary"), "total_ns"));
    }

    private RecordingState openExample(String name) {
        file = Checkout.example(name);
        state = open(file);
        return state;
    }

    private RecordingPane show(PaneId pane) {
        onFx(() -> state.show(pane));
        return lookup((Node node) ->
                        node instanceof RecordingPane && !(node instanceof TimelinePane || node instanceof DetailsPane))
                .query();
    }

    private void dragTimeRange() {
        Bounds timeline = bounds(
                        lookup((Node node) -> node instanceof TimelinePane).<Node>query())
                .query();
        moveTo(timeline.getMinX() + 500, timeline.getCenterY())
                .press(MouseButton.PRIMARY)
                .moveTo(timeline.getMinX() + 900, timeline.getCenterY())
                .release(MouseButton.PRIMARY);
        settle();
    }

    private static String costAndShare(long cost, long all) {
        return Units.duration(cost) + "  ·  " + Units.percent(cost, all);
    }

    private List<Object> selectedRow(String name) {
        TableView<?> table = table(name);
        CostLine row = (CostLine) fx(() -> table.getSelectionModel().getSelectedItem());
        return List.of(row.functions().get(row.function()).name(), row.self(), row.total());
    }

    private TableView<?> table(String name) {
        settle();
        return lookup((Node node) -> node instanceof TableView && name.equals(node.getAccessibleText()))
                .query();
    }

    private List<Map<String, String>> exported(String name) throws IOException {
        Control table = table(name);
        answers.add(folder.resolve("table.csv"));
        onFx(() -> Tables.exportCsv(table));
        return parse(Files.readAllLines(folder.resolve("table.csv")));
    }

    private List<Map<String, String>> report(String... options) {
        return run("report", options);
    }

    /** A command's rows under the window's present query. */
    private List<Map<String, String>> run(String command, String... options) {
        List<Object> arguments = new ArrayList<>(List.of(command, file, "--format", "csv"));
        arguments.addAll(List.of(options));
        arguments.addAll(fx(state::query).flags());
        return parse(Run.offbox(arguments.toArray()).lines());
    }

    /** The examples' names need no quotes. */
    private static List<Map<String, String>> parse(List<String> csv) {
        String[] titles = csv.get(0).split(",", -1);
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : csv.subList(1, csv.size())) {
            String[] cells = line.split(",", -1);
            Map<String, String> row = new HashMap<>();
            for (int i = 0; i < titles.length; i++) {
                row.put(titles[i], cells[i]);
            }
            rows.add(row);
        }
        return rows;
    }

    private static Map<String, String> row(List<Map<String, String>> rows, String column, String value) {
        return rows.stream()
                .filter(row -> value.equals(row.get(column)))
                .findFirst()
                .orElseThrow();
    }

    private static List<List<String>> columns(List<Map<String, String>> rows, String... titles) {
        return rows.stream()
                .map(row -> Arrays.stream(titles).map(row::get).toList())
                .toList();
    }

    private static long number(Map<String, String> row, String column) {
        assertThat(row).containsKey(column);
        return Long.parseLong(row.get(column));
    }

    private static long sum(List<Map<String, String>> rows, String column) {
        return rows.stream().mapToLong(row -> number(row, column)).sum();
    }
}
