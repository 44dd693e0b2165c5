package offbox.viewer.flamechart;

import static offbox.testing.Profiles.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.tree.FunctionSearch;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;
import offbox.viewer.testing.Stall;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FlameChartPaneTest extends FxTest {
    private static final int SPANS = 0;

    private RecordingState state;
    private FlameChartPane pane;

    @Test
    void eachLineShowsWhatTheThreadDidInOrderOfTime() {
        open(Stall.profile(), "worker");

        assertThat(labels(1)).containsExactly("main");
        assertThat(labels(2)).containsExactly("handle", "next_request");
        assertThat(labels(3)).containsExactly("parse", "append", "[sleeping] 28.0 ms");
        assertThat(labels(5)).containsExactly("[sleeping] 31.0 ms");
        assertThat(labels(SPANS)).hasSize(Stall.QUICK_REQUESTS + 1).endsWith("handle 32.0 ms");
    }

    @Test
    void aDoubleClickZoomsToOneRequestAndAClickSelectsItsWait() {
        open(Stall.profile(), "worker");

        doubleClickOn(at(SPANS, 50));
        waitUntil("a zoom", () -> !state.visibleRangeProperty().get().isAll());
        TimeRange view = fx(() -> state.visibleRangeProperty().get());
        assertThat(view.fromNanos()).isBetween(30 * MILLISECOND, 40 * MILLISECOND);
        assertThat(view.toNanos()).isBetween(72 * MILLISECOND, 82 * MILLISECOND);

        clickOn(at(5, 60));
        settle();
        assertThat(fx(() -> state.selection().row(IntervalKind.WAIT))).isEqualTo(Stall.slowWait(fx(state::profile)));
    }

    @Test
    void aLongSilenceIsAGapAndNotTheLastStack() {
        open(
                new Profiles()
                        .thread(1, 1, "app")
                        .samples("main;early 40")
                        .thread(1, 2, "other")
                        .samples("other 40")
                        .thread(1, 1, "app")
                        .samples("main;late 40")
                        .build(),
                "app");

        assertThat(labels(0)).containsExactly("main", "main");
        assertThat(fx(() -> pane.model.hitAt(pane.model.axis().paneX(60 * MILLISECOND), pane.model.top(0) + 2)))
                .isNull();
    }

    @Test
    void theSearchDimsWhatItDoesNotFindAndTransformsReshapeTheChart() {
        open(
                new Profiles()
                        .thread(1, 1, "app")
                        .samples("main;read;copy 20", "main;write;copy 20")
                        .build(),
                "app");

        onFx(() -> state.searchProperty().set(new FunctionSearch("write", false)));
        assertThat(boxes().filter(box -> !box.dimmed()).map(ChartPicture.Box::label))
                .containsExactly("write");

        onFx(() -> state.update(query -> query.plus(
                Transform.merge(state.functions().ref(state.functions().find(FunctionRef.parse("read")))))));
        assertThat(labels(1)).containsExactly("copy", "write");
    }

    private void open(Profile profile, String thread) {
        state = stateOf(profile);
        onFx(() -> state.update(query -> query.withThreads(ThreadFilter.ALL.withComms(Set.of(thread)))));
        pane = show(() -> new FlameChartPane(state));
    }

    private Stream<ChartPicture.Box> boxes() {
        settle();
        return fx(() -> pane.model.picture.get()).boxes.stream();
    }

    private List<String> labels(int line) {
        return boxes().filter(box -> box.line() == line)
                .map(box -> (box.label() + " " + box.note()).strip())
                .toList();
    }

    private Point2D at(int line, long millis) {
        settle();
        return fx(() -> pane.localToScreen(
                pane.model.axis().paneX(millis * MILLISECOND), pane.model.top(line) + FlameChartModel.LINE / 2));
    }
}
