package offbox.viewer.timeline;

import static offbox.testing.Profiles.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.Notebook;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import offbox.testing.SyscallProfiles;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;
import offbox.viewer.testing.Stall;
import offbox.viewer.theme.Palette;
import org.junit.jupiter.api.Test;

class TimelinePaneTest extends FxTest {
    private static final int SHOP = 2;
    private static final int BACKEND = 1;
    /** A second: the shop parses and then prints, and after 400 ms the backend serves. */
    private static final Profile TWO_THREADS = new Profiles()
            .thread(10, 10, "shop")
            .samples("main;parse 200", "main;print 200")
            .thread(10, 11, "backend")
            .samples("serve 601")
            .build();

    private RecordingState state;
    private TimelinePane pane;

    @Test
    void aDragFiltersByTimeInOneStepAndItsEdgeCanBeMoved() {
        open(TWO_THREADS);

        dragBetween(at(SHOP, 300), at(SHOP, 100));
        assertThat(time().fromNanos()).isCloseTo(100 * MILLISECOND, within(2 * MILLISECOND));
        assertThat(time().toNanos()).isCloseTo(300 * MILLISECOND, within(2 * MILLISECOND));
        TimeRange first = time();

        dragBetween(at(SHOP, 300), at(SHOP, 700));
        assertThat(time().fromNanos()).isEqualTo(first.fromNanos());
        assertThat(time().toNanos()).isCloseTo(700 * MILLISECOND, within(2 * MILLISECOND));

        onFx(state.history()::undo);
        assertThat(time()).isEqualTo(first);
        onFx(state.history()::undo);
        assertThat(time()).isEqualTo(TimeRange.ALL);
    }

    @Test
    void zoomingFiltersNothingUntilAsked() {
        open(TWO_THREADS);

        // The headless robot turns the wheel the other way round.
        clickOn(at(SHOP, 500)).scroll(3, VerticalDirection.DOWN);
        waitUntil("a zoom", () -> !state.visibleRangeProperty().get().isAll());
        settle();
        assertThat(fx(state::query)).isEqualTo(Query.DEFAULT);

        type(KeyCode.F, KeyCode.DIGIT0);
        waitUntil("the whole view", () -> state.visibleRangeProperty().get().isAll());
        assertThat(time().fromNanos()).isBetween(1L, 500 * MILLISECOND);
        assertThat(time().toNanos()).isBetween(500 * MILLISECOND, 999 * MILLISECOND);
    }

    @Test
    void aHoveredFunctionLightsItsSamplesAndNoOthers() {
        open(TWO_THREADS);
        assertThat(floorColour(SHOP, 100)).isEqualTo(Palette.LIGHT.user());

        onFx(() -> state.hoveredFunctionProperty().set(state.functions().find(FunctionRef.parse("parse"))));

        assertThat(floorColour(SHOP, 100)).isEqualTo(Palette.LIGHT.highlight());
        assertThat(floorColour(SHOP, 300)).isNotIn(Palette.LIGHT.highlight(), Palette.LIGHT.background());
    }

    @Test
    void thePointerNamesAMomentOfOneThreadAndAClickSelectsItsSample() {
        open(TWO_THREADS);

        clickOn(at(SHOP, 310));
        waitUntil("a selection", () -> state.selection().hasFunction());

        assertThat(fx(() -> state.functions().get(state.selection().function()).name()))
                .isEqualTo("print");
        Query moment = fx(() -> state.hoveredMomentProperty().get());
        assertThat(moment.filter().threads().tids()).containsExactly(10);
        assertThat(moment.filter().time().fromNanos()).isCloseTo(310 * MILLISECOND, within(4 * MILLISECOND));
        assertThat(texts()).contains("shop (tid 10)", "print");
    }

    @Test
    void namesKeepAndExcludeThreadsByMouseAndKeys() {
        open(TWO_THREADS);

        clickOn(100, at(BACKEND, 0).getY());
        waitUntil("one thread", () -> state.analysis().total() == 601);
        type(KeyCode.ENTER);
        waitUntil("both threads", () -> state.analysis().total() == 1001);
        type(KeyCode.DELETE);
        waitUntil("the other thread", () -> state.analysis().total() == 400);

        assertThat(floorColour(BACKEND, 710)).isEqualTo(Palette.LIGHT.border());
    }

    @Test
    void aClickOnASpanSelectsTheCallAndTheFunctionThatMadeIt() {
        open(SyscallProfiles.of("main;log write 10 1000", "main;fetch read 1 400000", "main;log write 10 1000"));

        clickOn(at(0, 200));
        waitUntil("a selection", () -> state.selection().hasFunction());

        assertThat(fx(() -> state.selection().row(IntervalKind.SYSCALL))).isEqualTo(10);
        assertThat(texts()).contains("400 ms", "fetch");
    }

    @Test
    void ofFiveThousandThreadsOnlyThoseInSightAreDrawnAndAnyCanBeFound() {
        Profiles many = new Profiles();
        for (int tid = 1; tid <= 5000; tid++) {
            many.thread(1, tid, "pool-" + tid).samples("run 1");
        }
        open(many.build());

        clickOn(at(1, 2500)).type(KeyCode.END);
        waitUntil(
                "the last track",
                () -> Objects.requireNonNull(pane.model.picture.get()).covers(5000));
        assertThat(fx(() ->
                        Objects.requireNonNull(pane.model.picture.get()).request.first()))
                .isGreaterThan(4900);

        clickOn(".text-field").write("l-499", 0).type(KeyCode.ENTER);
        waitUntil("a filter", () -> !state.query().equals(Query.DEFAULT));
        assertThat(fx(state::query).filter().threads().tids()).hasSize(11).contains(499, 4990, 4999);
    }

    @Test
    void samplesWithoutTimesSaySo() {
        open(Profiles.folded("main 1"));

        assertThat(texts()).containsExactly("There is no timeline, because these samples have no times.");
    }

    @Test
    void aWaitTellsItsChainOnHoverAndOpensARowForEachCause() {
        open(Stall.profile());
        int worker = fx(() -> pane.model.tracks.get().nearest(1));

        moveTo(at(worker, 55));
        assertThat(texts())
                .contains("flusher 103 was waiting in rotate,\nwhile archiver 104 was sleeping in throttle > rest");

        clickOn(at(worker, 55));
        settle();
        TimelineGeometry geometry = fx(pane.model::geometry);
        assertThat(geometry.inset()).isEqualTo(new TimelineGeometry.Inset(worker, 2));
        clickOn(fx(() -> pane.localToScreen(100, geometry.bottom(worker) + 1.5 * TimelineGeometry.INSET_ROW)));
        waitUntil("the archiver", () -> state.selection().thread(state.profile()) == 4);
    }

    @Test
    void aNoteOnATimeStandsOnTheRulerAndAClickFiltersToIt() {
        open(TWO_THREADS);
        Notebook.Note note = new Notebook.Note("the stall", null, 200 * MILLISECOND, 300 * MILLISECOND);
        onFx(() -> state.notebook().contentProperty().set(new Notebook(List.of(), List.of(note))));
        Point2D flag = new Point2D(
                at(SHOP, 250).getX(), fx(() -> pane.localToScreen(0, 6).getY()));

        moveTo(flag);
        assertThat(texts()).contains("the stall");
        clickOn(flag);
        assertThat(time()).isEqualTo(new TimeRange(200 * MILLISECOND, 300 * MILLISECOND));
    }

    private void open(Profile profile) {
        state = stateOf(profile);
        pane = show(() -> new TimelinePane(state));
    }

    private TimeRange time() {
        settle();
        return fx(() -> state.query().filter().time());
    }

    private void dragBetween(Point2D from, Point2D to) {
        moveTo(from).press(MouseButton.PRIMARY).moveTo(to).release(MouseButton.PRIMARY);
    }

    private TimelineGeometry geometry() {
        return Objects.requireNonNull(pane.model.geometry());
    }

    private Point2D at(int track, long millis) {
        return fx(() -> pane.localToScreen(
                geometry().x(millis * MILLISECOND), geometry().top(track) + 10));
    }

    private Color floorColour(int track, long millis) {
        settle();
        return fx(() -> pane.snapshot(null, null)
                .getPixelReader()
                .getColor(
                        (int) geometry().x(millis * MILLISECOND),
                        (int) geometry().bottom(track) - 2));
    }
}
