package offbox.viewer.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import offbox.analysis.diff.ChangeColors;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Side;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.CallTree;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import offbox.testing.SyscallProfiles;
import offbox.viewer.flame.FlameView;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;
import offbox.viewer.theme.Palette;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparisonViewTest extends FxTest {
    private static final Profile BEFORE = Profiles.folded(
            "main;serve;price 200", "main;serve;parse 300", "main;index 300", "main;log 200", "main;legacy 100");

    /** A run of twice the length, in which price triples and legacy is gone. */
    private static final Profile AFTER =
            Profiles.folded("main;serve;price 1200", "main;serve;parse 600", "main;index 600", "main;log 400");

    private static final ChangeColors COLORS = new ChangeColors(false);

    @TempDir
    Path settingsFolder;

    private ComparisonState compare(Profile before, Profile after) {
        RecordingState first = stateOf(before);
        RecordingState second = stateOf(after);
        ComparisonState state = fx(() -> new ComparisonState(side(first), side(second)));
        show(() -> new ComparisonView(
                state, new SimpleObjectProperty<>(CompareView.SIDE_BY_SIDE), new Settings(settingsFolder), run -> {}));
        return state;
    }

    private static ComparedSide side(RecordingState recording) {
        return new ComparedSide(
                recording,
                List.of(),
                recording.source().file(),
                recording.source().name());
    }

    private FlameView flame(String name) {
        return fx(() -> lookup((Node node) -> node instanceof FlameView && name.equals(node.getAccessibleText()))
                .queryAs(FlameView.class));
    }

    private FlameView flame(Side side) {
        return flame("Flame graph " + side.label());
    }

    private static Bounds box(FlameView view, String name) {
        settle();
        return fx(() -> view.localToScreen(view.boundsOf(name).orElseThrow()));
    }

    private static Color colour(FlameView view, String name) {
        settle();
        return fx(() -> {
            Bounds box = view.boundsOf(name).orElseThrow();
            Image picture = view.snapshot(null, null);
            return picture.getPixelReader().getColor((int) box.getMaxX() - 3, (int) box.getMinY() + 3);
        });
    }

    private static List<String> names(List<CallTree.Step> path) {
        return path.stream().map(CallTree.Step::name).toList();
    }

    private List<String> tableRows() {
        TableView<?> table = (TableView<?>) named("Changes by function");
        return fx(() -> table.getItems().stream()
                .map(FunctionChange.class::cast)
                .map(row -> row.name() + " " + row.verdict().label())
                .toList());
    }

    @Test
    void bothGraphsHaveOneScaleAndTheColoursOfChange() {
        compare(BEFORE, AFTER);
        FlameView before = flame(Side.BEFORE);
        FlameView after = flame(Side.AFTER);
        assertThat(box(after, "index").getWidth())
                .isCloseTo(box(before, "index").getWidth(), within(2.0));
        assertThat(box(after, "price").getWidth())
                .isCloseTo(3 * box(before, "price").getWidth(), within(6.0));
        assertThat(colour(after, "price")).isEqualTo(Palette.rgb(COLORS.worse(1)));
        assertThat(colour(before, "legacy")).isEqualTo(Palette.rgb(COLORS.better(1)));
        assertThat(colour(after, "index")).isEqualTo(Palette.rgb(COLORS.same()));
        assertThat(tableRows()).startsWith("price slower", "legacy gone");
        assertThat(texts()).contains("Before").anyMatch(text -> text.startsWith("Common factor ×2.00"));
    }

    @Test
    void theTwoSidesHoverZoomAndSelectTogether() {
        ComparisonState state = compare(BEFORE, AFTER);
        FlameView before = flame(Side.BEFORE);
        FlameView after = flame(Side.AFTER);
        double unzoomed = box(after, "price").getWidth();

        moveTo(box(before, "parse"));
        waitUntil(
                "the hover to reach the other side",
                () -> after.hoveredProperty().get() != null
                        && names(after.hoveredProperty().get()).equals(List.of("main", "serve", "parse")));
        assertThat(texts()).contains("300 ns", "600 ns");

        clickOn(box(before, "serve"));
        waitUntil(
                "the zoom to reach the other side",
                () -> !after.zoomProperty().get().isEmpty());
        assertThat(box(after, "price").getWidth()).isGreaterThan(1.4 * unzoomed);
        assertThat(box(after, "parse").getWidth())
                .isCloseTo(box(before, "parse").getWidth(), within(2.0));
        assertThat(fx(() -> after.boundsOf("index"))).isEmpty();
        assertThat(fx(() ->
                        names(Objects.requireNonNull(after.selectedProperty().get()))))
                .containsExactly("main", "serve");
        TableView<?> table = (TableView<?>) named("Changes by function");
        assertThat(fx(() -> ((FunctionChange) table.getSelectionModel().getSelectedItem()).id()))
                .isEqualTo(fx(() -> state.selection().function()));
    }

    @Test
    void aSearchDimsBothGraphsAndNarrowsTheTable() {
        compare(BEFORE, AFTER);
        clickOn(named("Search functions")).write("leg");
        waitUntil("the search", () -> lookup("1 found").tryQuery().isPresent());
        assertThat(tableRows()).containsExactly("legacy gone");
        assertThat(colour(flame(Side.BEFORE), "legacy")).isEqualTo(Palette.rgb(COLORS.better(1)));
        for (Side side : Side.values()) {
            assertThat(colour(flame(side), "price")).isNotEqualTo(Palette.rgb(COLORS.worse(1)));
        }
    }

    @Test
    void swappingTurnsEveryVerdictAround() {
        compare(BEFORE, AFTER);
        clickOn(named("Swap the sides"));
        waitUntil("the swap", () -> lookup("1 new").tryQuery().isPresent());
        assertThat(tableRows()).startsWith("price faster", "legacy new");
        assertThat(colour(flame(Side.AFTER), "legacy")).isEqualTo(Palette.rgb(COLORS.worse(1)));
    }

    @Test
    void theDifferentialGraphShowsRemovedCodeWithTheWidthsFromBefore(@TempDir Path folder) throws IOException {
        compare(BEFORE, AFTER);
        clickOn("Differential");
        settle();
        FlameView graph = flame("Differential flame graph");
        box(graph, "price");
        assertThat(fx(() -> graph.boundsOf("legacy"))).isEmpty();
        Node widths = named("Widths from");
        clickOn(fx(() -> from(widths).lookup("Before").<Node>query()));
        waitUntil("the other widths", () -> graph.boundsOf("legacy").isPresent());
        assertThat(colour(graph, "legacy")).isEqualTo(Palette.rgb(COLORS.better(1)));

        answers.add(folder.resolve("diff.svg"));
        clickOn(named("Export")).clickOn("Export differential SVG…");
        waitUntil("the export", () -> !notices.isEmpty());
        assertThat(Files.readString(folder.resolve("diff.svg"))).contains("legacy", "gone: -100 ns");
    }

    @Test
    void theCallTreeOpensAlongTheChanges() {
        compare(BEFORE, AFTER);
        clickOn("Call tree");
        TableView<?> tree = (TableView<?>) named("Changes by call path");
        assertThat(fx(() -> tree.getItems().size())).isEqualTo(7);
    }

    @Test
    void aHoverLightsTheFunctionOfItsOwnBinaryOnEachSide() {
        ComparisonState state = compare(
                Profiles.folded("main;init@liba.so 300", "main;init@libb.so 300"),
                Profiles.folded("main;init@libb.so 300", "main;init@liba.so 300"));
        FunctionRef ref = new FunctionRef("init", "/opt/libb.so");
        onFx(() -> state.hover(state.functions(), state.functions().find(ref)));
        for (Side side : Side.values()) {
            RecordingState recording = state.side(side);
            assertThat(fx(() -> recording
                            .functions()
                            .ref(recording.hoveredFunctionProperty().get())))
                    .isEqualTo(ref);
        }
    }

    @Test
    void eachSideHasItsOwnTimeRange() {
        ComparisonState state = compare(
                Profiles.folded("main;warm_up 300", "main;a 300", "main;b 300"),
                Profiles.folded("main;a 300", "main;b 300"));
        assertThat(tableRows()).startsWith("warm_up gone");
        onFx(() -> state.side(Side.BEFORE)
                .update(query -> query.withTime(new TimeRange(300 * Profiles.MILLISECOND, TimeRange.NO_END))));
        assertThat(texts()).contains("No function changed beyond noise", "from 0.30 s");
    }

    @Test
    void latenciesOfTheFunctionThatLeadsAreShownWithCountsMediansAndP99() {
        String steady = "main;idle nanosleep 20 20000";
        compare(
                SyscallProfiles.of("main;poll read 20 5000", steady),
                SyscallProfiles.of("main;poll read 30 15000", steady));
        clickOn("Latencies");
        assertThat(texts())
                .contains(
                        "total",
                        "System calls under poll",
                        "Before: 20 calls, median 5.23 ms, p99 5.48 ms",
                        "After: 30 calls, median 15.7 ms, p99 16.4 ms");
    }

    @Test
    void costsThatCannotBeComparedAreBothNamed() {
        compare(BEFORE, SyscallProfiles.of("main read 3 10"));
        assertThat(texts()).anyMatch(text -> text.contains("measures cpu-clock and the after side system call time"));
    }

    @Test
    void aPictureOfTheViewNamesTheSidesAndHasTheFactorAndTheLegend(@TempDir Path folder) throws IOException {
        compare(BEFORE, AFTER);
        answers.add(folder.resolve("view.svg"));
        clickOn(named("Export")).clickOn("Export view as SVG…");
        waitUntil("the export", () -> !notices.isEmpty());
        assertThat(Files.readString(folder.resolve("view.svg")))
                .contains(">Before<", ">After<", "Common factor ×2.00", "slower or new", "price");
    }

    @Test
    void myCodeGivesALibrarysCostToItsCaller() {
        compare(
                Profiles.folded("main;score 100", "main;a 300", "main;b 300"),
                Profiles.folded("main;score 100", "main;score;malloc@libc.so.6 300", "main;a 300", "main;b 300"));
        assertThat(tableRows()).startsWith("score slower", "malloc new");
        clickOn("My code");
        settle();
        assertThat(tableRows()).startsWith("score slower").doesNotContain("malloc new");
    }
}
