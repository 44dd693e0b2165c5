package offbox.viewer.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import offbox.analysis.Analyzer;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionSearch;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import offbox.viewer.state.RecordingState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TreePaneTest extends TableTest {
    private static final String TREE = "Call tree";
    private static final String[] STACKS = {
        "main;serve;parse;hash 6", "main;serve;log;format;hash 1", "main;setup;read 2"
    };

    private RecordingState open(Profile profile) {
        RecordingState state = stateOf(profile);
        show(() -> new TreePane(state));
        return state;
    }

    @Test
    void opensAlongTheHotPathWithTheHeaviestChildFirst() {
        open(Profiles.folded(STACKS));
        assertThat(rows(TREE))
                .containsExactly("main 9/0", "serve 7/0", "parse 6/0", "hash 6/6", "log 1/0", "setup 2/0");
        assertThat(texts()).contains("77.8 %");
    }

    @Test
    void theKeyboardOpensAWholeChainClosesItAndGoesUp() {
        RecordingState state = open(Profiles.folded(STACKS));
        clickOn(cell(TREE, "log"));
        assertThat(selectedFunction(state)).isEqualTo("log");
        type(KeyCode.RIGHT);
        assertThat(rows(TREE)).containsSequence("log 1/0", "format 1/0", "hash 1/1");
        assertThat(selectedRow(TREE)).isEqualTo("log 1/0");
        type(KeyCode.LEFT);
        assertThat(rows(TREE)).doesNotContain("format 1/0");
        type(KeyCode.LEFT);
        assertThat(selectedFunction(state)).isEqualTo("serve");
    }

    @Test
    void whatWasOpenStaysOpenUnderAFilterAndAfterAReload() {
        RecordingState state = open(Profiles.folded(STACKS));
        doubleClickOn(cell(TREE, "setup"));
        settle();
        onFx(() -> state.update(query -> query.withTime(new TimeRange(0, 8 * Profiles.MILLISECOND))));
        assertThat(rows(TREE)).endsWith("setup 1/0", "read 1/1");
        onFx(() -> state.replaceProfile(new Analyzer(Profiles.folded("main;setup;read 1", "main;other 7"))));
        assertThat(rows(TREE)).containsExactly("main 8/0", "other 7/7", "setup 1/0", "read 1/1");
    }

    @Test
    void aSelectionFromElsewhereAndASearchOpenTheWay() {
        RecordingState state = open(Profiles.folded(STACKS));
        onFx(() -> state.select(state.functions(), state.functions().find(FunctionRef.parse("read"))));
        assertThat(selectedRow(TREE)).isEqualTo("read 2/2");
        onFx(() -> state.searchProperty().set(new FunctionSearch("FORM", false)));
        assertThat(rows(TREE)).contains("format 1/0");
        clickOn(named("Next match"));
        assertThat(selectedFunction(state)).isEqualTo("format");
    }

    @Test
    void bottomUpListsSelfCostAndAHeaderSortsSiblings() {
        open(Profiles.folded(STACKS));
        clickOn("Bottom-up");
        assertThat(rows(TREE))
                .containsExactly("hash 7/7", "parse 6/0", "serve 6/0", "main 6/0", "format 1/0", "read 2/2");
        clickOn(cell(TREE, "Total"));
        assertThat(rows(TREE)).startsWith("read 2/2", "hash 7/7", "format 1/0", "parse 6/0");
    }

    @Test
    void theDeepestRowOfADeepTreeIsNotIndentedOffTheScreen() {
        Profiles profile = new Profiles().thread(1, 1, "app");
        String stack = IntStream.range(0, 300).mapToObj(depth -> "f" + depth).collect(Collectors.joining(";"));
        for (int end = stack.indexOf(';'); end > 0; end = stack.indexOf(';', end + 1)) {
            profile.samples(stack.substring(0, end) + ";aside 1");
        }
        RecordingState state = open(profile.samples(stack + ";leaf 1000").build());
        onFx(() -> state.select(state.functions(), state.functions().find(FunctionRef.parse("leaf"))));
        Node leaf = cell(TREE, "leaf");
        assertThat(rightEdge(leaf)).isBetween(rightEdge(cell(TREE, "Self %")), rightEdge(cell(TREE, "Function")) - 100);
    }

    @Test
    void aFilterThatMatchesNothingOffersToUndo() {
        RecordingState state = open(Profiles.folded(STACKS));
        onFx(() -> state.update(query -> query.withFilter(query.filter().withFocus("absent"))));
        clickOn("Undo");
        assertThat(rows(TREE)).startsWith("main 9/0");
    }

    @Test
    void aTreeThatIsScrolledFarDownCanBeReplacedByAShortOne() {
        RecordingState state = open(Profiles.folded(leaves(400)));
        for (int count : new int[] {60, 35, 21}) {
            onFx(() -> state.replaceProfile(new Analyzer(Profiles.folded(leaves(400)))));
            onFx(() -> state.select(state.functions(), state.functions().find(FunctionRef.parse("f399"))));

            onFx(() -> state.replaceProfile(new Analyzer(Profiles.folded(leaves(count)))));

            assertThat(rows(TREE)).hasSize(1 + count);
            assertThat(texts()).containsAnyOf("f0", "f" + (count - 1));
        }
    }

    private static String[] leaves(int count) {
        return IntStream.range(0, count)
                .mapToObj(leaf -> "main;f" + leaf + " 1")
                .toArray(String[]::new);
    }

    @Test
    void theFirstScreenShowsWhereALongTrunkDivides() {
        String trunk = IntStream.range(0, 200).mapToObj(depth -> "f" + depth).collect(Collectors.joining(";"));
        open(Profiles.folded(trunk + ";left 3", trunk + ";right 2"));
        assertThat(texts()).contains("left", "right").doesNotContain("f0");
    }

    @Test
    void aFunctionThatWasSelectedBeforeThePaneOpenedIsInSight() {
        String trunk = IntStream.range(0, 200).mapToObj(depth -> "f" + depth).collect(Collectors.joining(";"));
        RecordingState state = stateOf(Profiles.folded(trunk + ";left 3", trunk + ";right 2"));
        onFx(() -> state.select(state.functions(), state.functions().find(FunctionRef.parse("f7"))));
        show(() -> new TreePane(state));
        assertThat(texts()).contains("f7").doesNotContain("left");
    }

    @Test
    void theEndOfASearchUnmarksTheRowsInPlace() {
        RecordingState state = open(Profiles.folded(STACKS));
        PseudoClass matched = PseudoClass.getPseudoClass("matched");
        onFx(() -> state.searchProperty().set(new FunctionSearch("parse", false)));
        assertThat(cell(TREE, "parse").getPseudoClassStates()).contains(matched);
        onFx(() -> state.searchProperty().set(FunctionSearch.NONE));
        assertThat(cell(TREE, "parse").getPseudoClassStates()).doesNotContain(matched);
    }

    @Test
    void itsNumbersAreThoseOfTheReportUnderTheSameFilter() {
        RecordingState state = load(example());
        show(() -> new TreePane(state));
        onFx(() -> state.update(query -> NARROWED));
        clickOn(named("Open everything below (*)"));
        assertThat(rows(TREE))
                .hasSizeGreaterThan(40)
                .containsExactlyInAnyOrderElementsOf(report(EXAMPLE, NARROWED, "--tree"));
    }

    @Test
    void anotherEventHasAColumnAndTheExportKeepsTheDepths(@TempDir Path folder) throws IOException {
        open(twoEvents());
        assertThat(exported("Export the tree as CSV", folder))
                .containsExactly(
                        "Total,Total %,Self,Self %,Function,Depth,Binary,page-faults",
                        "4,100.0000,0,0.0000,main,1,app,20",
                        "3,75.0000,3,75.0000,work,2,app,0",
                        "1,25.0000,1,25.0000,load,2,app,20");
    }

    private static double rightEdge(Node node) {
        return fx(() -> node.localToScene(node.getBoundsInLocal()).getMaxX());
    }
}
