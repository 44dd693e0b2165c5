package offbox.viewer.functions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import offbox.analysis.tree.FunctionSearch;
import offbox.testing.Profiles;
import offbox.viewer.flame.FlameView;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Tables;
import offbox.viewer.tree.TableTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FunctionsPaneTest extends TableTest {
    private static final String FLAT = "Functions";
    private static final String EXPORT = "Export the table as CSV";

    private RecordingState open() {
        RecordingState state =
                stateOf(Profiles.folded("main;walk;walk;hash@libc 6", "main;walk 2", "main;log;hash@libc 1"));
        show(() -> new FunctionsPane(state));
        return state;
    }

    @Test
    void countsARecursionOnceAndStartsWithTheCallersOfTheHottestFunction() {
        open();
        assertThat(rows(FLAT)).containsExactly("hash 7/7", "walk 8/2", "main 9/0", "log 1/0");
        assertThat(rows("Callers")).containsExactly("walk 6/6", "log 1/1");
    }

    @Test
    void aClickAmongTheCallsSelectsAndADoubleClickWalksOnWithBackAndForward() {
        RecordingState state = open();
        clickOn(cell("Callers", "log"));
        assertThat(selectedFunction(state)).isEqualTo("log");
        assertThat(rows("Callers")).containsExactly("walk 6/6", "log 1/1");
        doubleClickOn(cell("Callers", "walk"));
        assertThat(rows("Callers")).containsExactly("main 8/2", "walk 6/0");
        assertThat(rows("Callees")).containsExactly("hash 6/6", "walk 6/0");
        assertThat(selectedRow(FLAT)).isEqualTo("walk 8/2");
        clickOn(named("Back (Alt+Left)"));
        assertThat(selectedFunction(state)).isEqualTo("hash");
        clickOn(named("Forward (Alt+Right)"));
        assertThat(selectedFunction(state)).isEqualTo("walk");
    }

    @Test
    void aDoubleClickInTheGraphOfCallersWalksOn() {
        RecordingState state = open();
        clickOn("Graphs");
        FlameView callers = (FlameView) named("Callers as a flame graph");
        Bounds log = fx(() -> callers.localToScreen(callers.boundsOf("log").orElseThrow()));
        doubleClickOn(log);
        assertThat(selectedFunction(state)).isEqualTo("log");
        assertThat(fx(() -> callers.tree().name(0))).isEqualTo("log");
    }

    @Test
    void aBinaryLeadsToItsFunctions() {
        open();
        clickOn(from(named("Rows of the table")).lookup("Binary").<Node>query());
        assertThat(rows(FLAT)).containsExactly("- 7/7", "- 9/2");
        clickOn(cell(FLAT, "app"));
        assertThat(rows("Its functions")).containsExactly("walk 8/2", "main 9/0", "log 1/0");
    }

    @Test
    void aSearchNarrowsTheTableAndItsExport(@TempDir Path folder) throws IOException {
        RecordingState state = open();
        onFx(() -> state.searchProperty().set(new FunctionSearch("^(log|walk)$", true)));
        assertThat(texts()).contains("2 of 4 functions");
        assertThat(exported(EXPORT, folder))
                .containsExactly(
                        "Function,Self,Self %,Total,Total %", "walk,2,22.2222,8,88.8889", "log,0,0.0000,1,11.1111");
    }

    @Test
    void itsNumbersAreThoseOfTheReportUnderTheSameFilter() {
        RecordingState state = load(example());
        show(() -> new FunctionsPane(state));
        onFx(() -> state.update(query -> NARROWED));
        assertThat(rows(FLAT)).hasSizeGreaterThan(30).isEqualTo(report(EXAMPLE, NARROWED));
    }

    @Test
    void aFunctionsCallersAndLinesAreSharesOfItsOwnTotal(@TempDir Path folder) throws IOException {
        open();
        assertThat(texts()).contains("85.7 %", "14.3 %");
        RecordingState state = load(example());
        show(() -> new FunctionsPane(state));
        clickOn("Lines");
        answers.add(folder.resolve("lines.csv"));
        TableView<?> lines = table("Lines");
        onFx(() -> Tables.exportCsv(lines));
        settle();
        assertThat(Files.readAllLines(folder.resolve("lines.csv")))
                .startsWith("Line,Self,Total,Share", "/opt/tiles/src/encode.c:42,812748852,812748852,95.7746");
    }

    @Test
    void anotherEventHasAColumn(@TempDir Path folder) throws IOException {
        RecordingState state = stateOf(twoEvents());
        show(() -> new FunctionsPane(state));
        assertThat(exported(EXPORT, folder))
                .containsExactly(
                        "Function,Self,Self %,Total,Total %,page-faults (self)",
                        "work,3,75.0000,3,75.0000,0", "load,1,25.0000,1,25.0000,20", "main,0,0.0000,4,100.0000,0");
    }

    @Test
    void aSearchMarksItsFindsAmongTheCallersAndItsEndUnmarksThem() {
        RecordingState state = open();
        PseudoClass matched = PseudoClass.getPseudoClass("matched");
        onFx(() -> state.searchProperty().set(new FunctionSearch("hash|log", true)));
        assertThat(cell("Callers", "log").getPseudoClassStates()).contains(matched);
        assertThat(cell("Callers", "walk").getPseudoClassStates()).doesNotContain(matched);
        onFx(() -> state.searchProperty().set(FunctionSearch.NONE));
        assertThat(cell("Callers", "log").getPseudoClassStates()).doesNotContain(matched);
    }
}
