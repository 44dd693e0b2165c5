package offbox.viewer.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.TimeRange;
import offbox.analysis.table.CostRow;
import offbox.testing.Checkout;
import offbox.testing.Profiles;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourcePaneTest extends FxTest {
    private static final Path EXAMPLE = Checkout.example("before.data");

    @TempDir
    Path folder;

    private RecordingState state;
    private SourcePane pane;

    @Test
    void withoutASelectionItShowsTheCostliestFunction() {
        open(EXAMPLE);

        assertThat(texts()).contains("crc32");
        assertThat(selected("Source").charge().total()).isPositive();
    }

    @Test
    void itOpensAtTheHottestLineAndMarksItsInstructions() {
        open(EXAMPLE, "blend_span");

        assertThat(selected("Source").key()).isEqualTo("14");
        assertThat(marked("Instructions"))
                .isNotEmpty()
                .allMatch(row -> row.note().startsWith("blend_pixel"));
    }

    @Test
    void anInstructionMarksItsLineAndHottestLineGoesBack() {
        open(EXAMPLE, "blend_span");

        clickOn(row("Instructions", "[rdx-1]"));
        assertThat(marked("Source")).extracting(CodeRow::key).containsExactly("15");

        clickOn("Hottest line");
        assertThat(selected("Source").key()).isEqualTo("14");
    }

    @Test
    void aFilterChangesTheNumbersToThoseOfTheReportAndKeepsTheLine() {
        open(EXAMPLE, "blend_span");
        clickOn(row("Source", "pixels[x] = colour"));
        long before = selected("Source").charge().self();

        onFx(() -> state.update(query -> query.withTime(new TimeRange(0, 4_000_000_000L))));

        CostRow reported = state.analysis().linesOf(id("blend_span")).stream()
                .filter(line -> line.line() == 15)
                .findFirst()
                .orElseThrow();
        assertThat(selected("Source").charge().self())
                .isEqualTo(reported.self())
                .isLessThan(before);
    }

    @Test
    void enterFollowsACallAndBackspaceReturns() {
        open(EXAMPLE, "blend_span");

        press(pane, KeyCode.ENTER);
        assertThat(fx(() -> state.selection().function())).isEqualTo(id("blend_pixel"));
        assertThat(fx(() -> table("Instructions").getItems().get(0).text())).isEqualTo("Inlined into blend_span");

        press(pane, KeyCode.BACK_SPACE);
        assertThat(fx(() -> state.selection().function())).isEqualTo(id("blend_span"));
    }

    @Test
    void enterOnAJumpGoesToItsTarget() {
        open(EXAMPLE, "blend_span");
        clickOn(row("Instructions", "jne"));
        String jump = selected("Instructions").text();

        press(pane, KeyCode.ENTER);

        assertThat(jump).endsWith("0x" + selected("Instructions").key());
    }

    @Test
    void findStepsThroughBothTables() {
        open(EXAMPLE, "blend_span");

        clickOn(named("Find in the code")).write("IMUL");
        assertThat(texts()).contains("1 of 3");
        type(KeyCode.ENTER, KeyCode.ENTER);
        assertThat(selected("Instructions").text()).isEqualTo("imul   rax, rdi");

        eraseText(4).write("= 90");
        assertThat(selected("Source").key()).isEqualTo("10");
        write("x");
        assertThat(texts()).contains("none");
    }

    @Test
    void attChangesTheSpelling() {
        open(EXAMPLE, "blend_span");

        clickOn("AT&T");
        settle();

        assertThat(fx(() -> table("Instructions").getItems()))
                .anyMatch(row -> row.text().equals("imul   %rdi, %rax"));
    }

    @Test
    void anotherPaneCanAskForALine() {
        open(EXAMPLE, "blend_span");

        onFx(() -> state.showLine("/opt/tiles/src/render.c", 12));

        assertThat(selected("Source").key()).isEqualTo("12");
    }

    @Test
    void theEditorGetsTheFileAndTheLine() throws IOException {
        open(EXAMPLE, "blend_span");

        press(pane, KeyCode.E);

        waitUntil("the editor", () -> Files.exists(folder.resolve("opened")));
        assertThat(Files.readString(folder.resolve("opened"))).isEqualTo(Checkout.example("src/render.c") + " 14\n");
    }

    @Test
    void aMissingFileIsLocatedOnceAndItsSiblingsFollow() throws IOException {
        Files.copy(Checkout.example("before.data.tar.bz2"), folder.resolve("perf.data.tar.bz2"));
        open(Files.copy(EXAMPLE, folder.resolve("perf.data")), "blend_span");
        assertThat(texts()).anyMatch(text -> text.startsWith("/opt/tiles/src/render.c was not found"));

        answers.add(Checkout.example("src/render.c"));
        clickOn("Locate…");
        assertThat(selected("Source").text()).contains("blend_pixel(");

        onFx(() -> state.select(Selection.ofFunction(id("next_token"))));
        assertThat(texts()).contains(Checkout.example("src/main.c").toString()).doesNotContain("Locate…");
    }

    @Test
    void aProfileWithoutCodeStillSaysWhy() {
        state = stateOf(Profiles.folded("[incomplete];work 3"));
        pane = show(() -> new SourcePane(state));
        assertThat(texts())
                .anyMatch(text -> text.startsWith("The code of app was not found"))
                .anyMatch(text -> text.startsWith("No debug information"));

        onFx(() -> state.select(Selection.ofFunction(id("[incomplete]"))));
        assertThat(texts()).contains("[incomplete] is not code");
    }

    private void open(Path file) {
        state = load(RecordingSource.of(file));
        String script = "sh -c 'echo $1 $2 > $0.part; mv $0.part $0' '" + folder.resolve("opened") + "' {file} {line}";
        Editor editor = new Editor(Map.of("OFFBOX_EDITOR", script, "PATH", "/usr/bin:/bin"), "Linux");
        pane = show(() -> new SourcePane(state, editor));
    }

    private void open(Path file, String function) {
        open(file);
        onFx(() -> state.select(Selection.ofFunction(id(function))));
    }

    private int id(String name) {
        return state.functions().find(FunctionRef.parse(name));
    }

    private void press(Node focus, KeyCode key) {
        onFx(focus::requestFocus);
        type(key);
        settle();
    }

    @SuppressWarnings("unchecked")
    private TableView<CodeRow> table(String name) {
        return (TableView<CodeRow>)
                lookup((Node node) -> node instanceof TableView && name.equals(node.getAccessibleText()))
                        .query();
    }

    private CodeRow selected(String table) {
        settle();
        return fx(() -> table(table).getSelectionModel().getSelectedItem());
    }

    private List<TableRow<?>> visibleRows(String table) {
        return table(table).lookupAll(".table-row-cell").stream()
                .<TableRow<?>>map(node -> (TableRow<?>) node)
                .filter(row -> row.isVisible() && row.getParent().isVisible() && row.getItem() != null)
                .sorted(Comparator.comparingInt(TableRow::getIndex))
                .toList();
    }

    private List<CodeRow> marked(String table) {
        settle();
        return fx(() -> visibleRows(table).stream()
                .filter(row -> row.getPseudoClassStates().toString().contains("linked"))
                .map(row -> (CodeRow) row.getItem())
                .toList());
    }

    /** The first cell of the first row in sight that has a text. */
    private Node row(String table, String text) {
        settle();
        return fx(() -> visibleRows(table).stream()
                .filter(row -> ((CodeRow) row.getItem()).text().contains(text))
                .findFirst()
                .orElseThrow()
                .lookup(".table-cell"));
    }
}
