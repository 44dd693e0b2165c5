package offbox.viewer.flame;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.input.KeyCode;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.CallTree;
import offbox.testing.Profiles;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.Test;

class FlamePaneTest extends FxTest {
    private RecordingState state;
    private FlameView view;

    private void open(String... stacks) {
        state = stateOf(Profiles.folded(stacks));
        view = show(() -> new FlamePane(state)).view();
    }

    private Bounds box(String name) {
        settle();
        return fx(() -> view.localToScreen(view.boundsOf(name).orElseThrow()));
    }

    private boolean shows(String name) {
        settle();
        return fx(() -> view.boundsOf(name).isPresent());
    }

    private String selectedName() {
        settle();
        return fx(() -> state.functions().get(state.selection().function()).name());
    }

    @Test
    void aClickSelectsAndZoomsAndTheFirstCrumbLeadsBack() {
        open("main;parse;lex 10", "main;run 30");
        double whole = box("main").getWidth();
        assertThat(box("parse").getWidth()).isBetween(whole / 4 - 2, whole / 4 + 2);

        clickOn(box("parse"));
        assertThat(selectedName()).isEqualTo("parse");
        assertThat(box("lex").getWidth()).isEqualTo(whole);
        assertThat(shows("run")).isFalse();

        clickOn(named("Zoom to all"));
        assertThat(shows("run")).isTrue();
    }

    @Test
    void arrowKeysWalkTheGraphAndEnterZooms() {
        open("main;parse;lex 10", "main;run 30");
        onFx(view::requestFocus);
        type(KeyCode.UP, KeyCode.UP);
        assertThat(selectedName()).isEqualTo("run");
        type(KeyCode.LEFT, KeyCode.ENTER);
        assertThat(selectedName()).isEqualTo("parse");
        assertThat(shows("run")).isFalse();
        type(KeyCode.ESCAPE);
        assertThat(shows("run")).isTrue();
    }

    @Test
    void theWheelWithControlZoomsAroundThePointer() {
        open("main;parse 10", "main;run 30");
        double before = box("parse").getWidth();

        onFx(() -> view.getChildrenUnmodifiable()
                .get(0)
                .fireEvent(new ScrollEvent(
                        ScrollEvent.SCROLL,
                        0,
                        0,
                        0,
                        0,
                        false,
                        true,
                        false,
                        false,
                        false,
                        false,
                        0,
                        120,
                        0,
                        120,
                        ScrollEvent.HorizontalTextScrollUnits.NONE,
                        0,
                        ScrollEvent.VerticalTextScrollUnits.NONE,
                        0,
                        0,
                        null)));
        assertThat(box("parse").getWidth()).isBetween(2 * before - 3, 2 * before + 3);
    }

    @Test
    void aHoverGivesCostsAndTellsTheOtherPanes() {
        open("main;parse* 10", "main;run 30");
        moveTo(box("parse"));
        assertThat(texts()).contains("parse", "10 ns  ·  25.0 %", "10 samples", "Inlined");
        assertThat(fx(() -> state.functions()
                        .get(state.hoveredFunctionProperty().get())
                        .name()))
                .isEqualTo("parse");
    }

    @Test
    void startUpFramesFoldAwayUnderEachRoot() {
        open("_start;a;b;c;d;e;main;parse 50", "_start;a;b;c;d;e;main;run 20", "clone;p;q;r;s;t;worker;job 30");
        assertThat(List.of("_start", "clone", "main", "worker")).allMatch(this::shows);
        assertThat(List.of("a", "e", "p")).noneMatch(this::shows);

        clickOn(named("Fold start-up frames"));
        assertThat(shows("c")).isTrue();
    }

    @Test
    void bottomUpPutsTheLeavesAtTheRoot() {
        open("main;parse;alloc 10", "main;run;alloc 30");
        clickOn("Bottom-up");
        assertThat(box("alloc").getWidth()).isEqualTo(box("all").getWidth());
        assertThat(box("run").getMinY()).isLessThan(box("alloc").getMinY());
    }

    @Test
    void theZoomOutlastsAFilterAndANewProfile() {
        open("main;parse;lex 10", "main;run 30");
        clickOn(box("parse"));
        onFx(() -> state.update(query -> query.withTime(new TimeRange(0, 20 * Profiles.MILLISECOND))));
        onFx(() -> state.replaceProfile(new Analyzer(Profiles.folded("main;run 5", "main;parse;scan 5"))));
        assertThat(box("scan").getWidth()).isEqualTo(box("main").getWidth());
        assertThat(selectedName()).isEqualTo("parse");
    }

    @Test
    void aFilterThatMatchesNothingOffersToUndo() {
        open("main;run 30");
        onFx(() -> state.update(query -> query.withFilter(Filter.NONE.withFocus("absent"))));
        assertThat(texts()).contains("Nothing passes the filters");
        clickOn("Undo");
        assertThat(shows("run")).isTrue();
    }

    @Test
    void theContextMenuTransformsTheFunctionUnderThePointer() {
        open("main;parse;lex 10", "main;run 30");
        openMenu(view, box("parse"));
        clickOn("Merge into its caller");
        assertThat(shows("parse")).isFalse();
        assertThat(box("lex").getMinY()).isEqualTo(box("run").getMinY());
    }

    @Test
    void twinsShareScaleAndZoom() {
        List<FlameView> twins = fx(() -> List.of(new FlameView("before"), new FlameView("after")));
        show(() -> {
            twins.get(0).link(twins.get(1));
            twins.get(0).setTree(treeOf("main;parse 10", "main;run 10"));
            twins.get(1).setTree(treeOf("main;parse 10", "main;run 30"));
            twins.forEach(twin -> twin.setPrefHeight(300));
            return new VBox(twins.get(0), twins.get(1));
        });
        view = twins.get(1);
        double parseAfter = box("parse").getWidth();
        view = twins.get(0);
        assertThat(box("parse").getWidth()).isEqualTo(parseAfter);

        clickOn(box("run"));
        double runBefore = box("run").getWidth();
        view = twins.get(1);
        assertThat(shows("parse")).isFalse();
        assertThat(box("run").getWidth()).isBetween(3 * runBefore - 4, 3 * runBefore + 4);
    }

    private static CallTree treeOf(String... stacks) {
        return new Analyzer(Profiles.folded(stacks)).analyze(Query.DEFAULT).topDown();
    }
}
