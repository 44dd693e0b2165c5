package offbox.viewer.intervals;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.control.TableView;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import offbox.analysis.Analyzer;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.testing.Checkout;
import offbox.testing.Profiles;
import offbox.viewer.flame.FlamePane;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.testing.FxTest;
import offbox.viewer.theme.Palette;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyscallsPaneTest extends FxTest {
    private static final int CALLS = 20_000;
    private static final int SLOWEST = CALLS / 2;

    @Test
    void aClickOnTheSlowestCallSelectsTheFunctionThatMadeItInTheFlameGraph() {
        RecordingState state = load(RecordingSource.of(Checkout.example("syscalls.data")));
        FlamePane flame = fx(() -> new FlamePane(state));
        show(() -> {
            HBox both = new HBox(new IntervalsPane(state, IntervalKind.SYSCALL), flame);
            both.getChildren().forEach(pane -> HBox.setHgrow(pane, Priority.ALWAYS));
            return both;
        });
        IntervalTable calls = fx(() -> state.profile().syscalls());
        int slowest = IntStream.range(0, calls.size())
                .boxed()
                .max(Comparator.comparingLong(calls::duration))
                .orElseThrow();
        clickOn(pointOf(slowest));
        settle();
        assertThat(fx(() -> state.selection().row(IntervalKind.SYSCALL))).isEqualTo(slowest);
        assertThat(fx(() -> state.functions().get(state.selection().function()).name()))
                .isEqualTo("fetch_upstream");
        assertThat(fx(() -> flame.view().selectedProperty().get()))
                .last()
                .asString()
                .contains("fetch_upstream");
    }

    @Test
    void anOutlierInACrowdIsDrawnAndFoundInTheList() {
        RecordingState state = showMany();
        clickOn("Each call");
        assertThat(fx(() -> scatter().points.size())).isLessThan(CALLS);
        clickOn(pointOf(SLOWEST));
        settle();
        assertThat(fx(() -> state.selection().row(IntervalKind.SYSCALL))).isEqualTo(SLOWEST);
        assertThat(fx(() -> list().getSelectionModel().getSelectedItem())).isEqualTo(SLOWEST);
        assertThat(texts()).contains("5.00 s");
    }

    @Test
    void everyCallOfACrowdIsPaintedWhereItIsPicked() {
        showMany();
        Image picture = fx(() -> chart().snapshot(null, null));
        Scatter scatter = fx(this::scatter);
        assertThat(scatter.isCrowded()).isTrue();
        List<Color> colours = IntStream.rangeClosed(0, IntervalData.OWN_COLOURS)
                .mapToObj(rank -> IntervalData.colour(Palette.LIGHT, rank))
                .toList();
        long painted = IntStream.range(0, scatter.points.size())
                .mapToObj(item -> scatter.positionOf(scatter.points.row(item)))
                .filter(at -> colours.contains(picture.getPixelReader().getColor((int) at.getX(), (int) at.getY())))
                .count();
        // The crosses of failures cover the rest.
        assertThat((double) painted / scatter.points.size()).isGreaterThan(0.9);
    }

    @Test
    void aBoxFiltersByTimeAndDurationAsOneStep() {
        RecordingState state = showMany();
        Point2D outlier = pointOf(SLOWEST);
        dragBetween(outlier.subtract(30, 8), outlier.add(30, 8));
        assertThat(texts()).contains("1 call · 0 failed · 5.00 s");
        assertThat(fx(() -> state.query().filter().time().fromNanos())).isBetween(4_000_000_000L, 5_000_000_000L);
        onFx(() -> state.history().undo());
        assertThat(fx(state::query)).isEqualTo(Query.DEFAULT);
    }

    @Test
    void aDragOnTheHistogramFiltersByWholeBuckets() {
        RecordingState state = showMany();
        HistogramChart histogram = lookup("#latency-histogram").query();
        dragBetween(
                fx(() -> histogram.localToScreen(100, histogram.geometry().pixel(6.08))),
                fx(() -> histogram.localToScreen(100, histogram.geometry().pixel(6.92))));
        assertThat(filter(state).duration(IntervalKind.SYSCALL)).isEqualTo(new DurationRange(1_000_000, 9_999_999));
    }

    @Test
    void aBoxAcrossLanesChoosesTheirNames() {
        RecordingState state = showMany();
        clickOn("Lanes");
        settle();
        Lanes lanes = fx(() -> requireNonNull(scatter().lanes));
        dragBetween(
                fx(() -> chart().localToScreen(300, chart().pixelY(-1.5))),
                fx(() -> chart().localToScreen(300, chart().pixelY(-2.5))));
        assertThat(filter(state).values(LabelKeys.SYSCALL_NAME))
                .containsExactlyInAnyOrderElementsOf(lanes.names().subList(1, 3));
        assertThat(fx(() -> state.query().filter().time())).isEqualTo(TimeRange.ALL);
    }

    @Test
    void theTimeAxisFollowsAndMovesTheSharedZoom() {
        RecordingState state = showMany();
        onFx(() -> state.visibleRangeProperty().set(new TimeRange(2_000_000_000L, 4_000_000_000L)));
        assertThat(fx(() -> scatter().points.indexOf(SLOWEST))).isNegative();
        onFx(() -> chart().requestFocus());
        type(KeyCode.RIGHT, 3);
        settle();
        assertThat(fx(() -> state.visibleRangeProperty().get()))
                .isEqualTo(new TimeRange(3_200_000_000L, 5_200_000_000L));
        type(KeyCode.ENTER);
        assertThat(fx(() -> state.selection().row(IntervalKind.SYSCALL))).isEqualTo(SLOWEST);
    }

    @Test
    void theControlsFilterByFailureNameAndLeastDuration() {
        RecordingState state = showMany();
        clickOn("#failed-only");
        assertThat(texts()).contains("openat").doesNotContain("read");
        clickOn("#call-names").clickOn("accept4");
        assertThat(texts()).contains("No system call passes the filters.");
        clickOn("#least-duration").write("2us").type(KeyCode.ENTER);
        assertThat(filter(state).duration(IntervalKind.SYSCALL)).isEqualTo(DurationRange.atLeast(2000));
        assertThat(IntervalControls.parseDuration("1.5")).hasValue(1_500_000);
        assertThat(IntervalControls.parseDuration("soon")).isEmpty();
    }

    @Test
    void theListSortsByDurationAndSelectsItsCall() {
        RecordingState state = showMany();
        clickOn("Each call");
        settle();
        clickOn("Duration").clickOn("Duration");
        settle();
        assertThat(fx(() -> list().getItems().get(0))).isEqualTo(SLOWEST);
        clickOn("5.00 s");
        assertThat(fx(() -> state.selection().row(IntervalKind.SYSCALL))).isEqualTo(SLOWEST);
    }

    @Test
    void aThreadsRowOpensItsCalls() {
        RecordingState state = showMany();
        clickOn("By thread");
        settle();
        clickOn("5.00 s").type(KeyCode.ENTER);
        settle();
        assertThat(fx(() -> state.query().filter().threads().tids())).containsExactly(1);
        assertThat(filter(state).values(LabelKeys.SYSCALL_NAME))
                .containsExactly(fx(() -> state.profile().syscalls().name(SLOWEST)));
        assertThat(fx(() -> list().getItems().contains(SLOWEST))).isTrue();
    }

    @Test
    void withoutCallsThePaneSaysHowToRecordThemUntilTheyArrive() {
        RecordingState state = stateOf(Profiles.folded("main 1"));
        show(() -> new IntervalsPane(state, IntervalKind.SYSCALL));
        assertThat(texts())
                .contains("No system calls were recorded")
                .anyMatch(text -> text.startsWith("perf trace record"));
        onFx(() -> state.replaceProfile(new Analyzer(ManyCalls.of(10))));
        assertThat(texts()).anyMatch(text -> text.startsWith("10 calls"));
    }

    @Test
    void theSvgOfACrowdedChartHoldsTheCrowdAsAPictureOfItsArea(@TempDir Path folder) throws IOException {
        showMany();
        assertThat(fx(() -> scatter().isCrowded())).isTrue();
        answers.add(folder.resolve("calls.svg"));

        clickOn(named("Export the charts")).clickOn("Export SVG…");
        settle();

        Matcher embedded = Pattern.compile("base64,([^\"]+)").matcher(Files.readString(folder.resolve("calls.svg")));
        assertThat(embedded.find()).isTrue();
        BufferedImage crowd =
                ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(embedded.group(1))));
        assertThat(crowd.getWidth()).isEqualTo(fx(() -> (int) scatter().area.getWidth()));
        assertThat(crowd.getRGB(0, 0, crowd.getWidth(), crowd.getHeight(), null, 0, crowd.getWidth()))
                .as("clear where no call is, and the colour of the costliest name")
                .contains(0, Palette.argb(IntervalData.colour(Palette.LIGHT, 0)));
    }

    private RecordingState showMany() {
        RecordingState state = stateOf(ManyCalls.of(CALLS));
        show(() -> new IntervalsPane(state, IntervalKind.SYSCALL));
        return state;
    }

    private void dragBetween(Point2D from, Point2D to) {
        moveTo(from).press(MouseButton.PRIMARY).moveTo(to).release(MouseButton.PRIMARY);
        settle();
    }

    private Point2D pointOf(int row) {
        settle();
        return fx(() -> chart().localToScreen(scatter().positionOf(row)));
    }

    private static Filter filter(RecordingState state) {
        return fx(() -> state.query().filter());
    }

    private DurationChart chart() {
        return lookup("#duration-chart").query();
    }

    private Scatter scatter() {
        return requireNonNull(chart().scatter());
    }

    private TableView<Integer> list() {
        return lookup("#call-list").query();
    }
}
