package offbox.viewer.heatmap;

import static offbox.testing.Profiles.MILLISECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.Set;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.testing.Profiles;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HeatMapPaneTest extends FxTest {
    private RecordingState state;
    private HeatMapPane pane;

    @BeforeEach
    void showFiveSeconds() {
        state = stateOf(Profiles.folded("main 5000"));
        pane = show(() -> new HeatMapPane(state));
    }

    @Test
    void aDragSetsTheTimeFilterAndLeavesTheMapWhole() {
        moveTo(cell(60)).press(MouseButton.PRIMARY).moveTo(cell(104)).release(MouseButton.PRIMARY);
        settle();

        assertThat(fx(() -> state.query().filter().time()))
                .isEqualTo(new TimeRange(1200 * MILLISECOND, 2100 * MILLISECOND));
        assertThat(fx(() -> map().cost(0))).isEqualTo(20);
        onFx(state.history()::undo);
        assertThat(fx(() -> state.query().filter().time())).isEqualTo(TimeRange.ALL);
    }

    @Test
    void theKeyboardSelectsToo() {
        moveTo(0, 0);
        onFx(pane::requestFocus);

        type(KeyCode.RIGHT).press(KeyCode.SHIFT).type(KeyCode.DOWN).release(KeyCode.SHIFT);
        settle();

        assertThat(fx(() -> state.query().filter().time()))
                .isEqualTo(new TimeRange(1000 * MILLISECOND, 1040 * MILLISECOND));
    }

    @Test
    void thePointerNamesAMomentAndItsCost() {
        moveTo(cell(51));

        assertThat(texts()).contains("1.02 s to 1.04 s", "20 ns");
        assertThat(fx(() -> state.hoveredMomentProperty().get()).filter().time())
                .isEqualTo(new TimeRange(1020 * MILLISECOND, 1040 * MILLISECOND));
    }

    @Test
    void itFollowsTheZoomOfTheTimeline() {
        onFx(() -> state.visibleRangeProperty().set(new TimeRange(2000 * MILLISECOND, 3000 * MILLISECOND)));

        assertThat(fx(() -> map().grid)).isEqualTo(new HeatGrid(2000 * MILLISECOND, 100 * MILLISECOND, 10, 50));
    }

    @Test
    void aFilterThatMatchesNothingOffersToUndo() {
        onFx(() -> state.update(query -> query.withThreads(ThreadFilter.ALL.withTids(Set.of(7)))));

        assertThat(texts()).contains("Nothing passes the filters", "Undo");
    }

    private HeatMap map() {
        return Objects.requireNonNull(pane.model.map.get());
    }

    private Point2D cell(int cell) {
        return fx(() -> {
            Rectangle2D bounds = Objects.requireNonNull(pane.view.geometry()).bounds(cell);
            return pane.view.localToScreen(
                    bounds.getMinX() + bounds.getWidth() / 2, bounds.getMinY() + bounds.getHeight() / 2);
        });
    }
}
