package offbox.viewer.intervals;

import java.awt.geom.Rectangle2D;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.Region;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.viewer.chart.Ticks;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import org.jspecify.annotations.Nullable;

/**
 * Each call at its start against its duration. The filters by time and duration show as a box, and the calls outside it
 * stay in sight.
 */
final class DurationChart extends Chart {

    private static final double RING = 14;

    /** The calls to draw, kept while only the zoom or the box changes. */
    private record Chosen(IntervalData data, Query query, SelectedIntervals calls, Lanes lanes) {}

    private record Picture(Chosen chosen, Scatter scatter, PointRenderer renderer) {}

    final ScrollBar laneBar = new ScrollBar();

    private final RecordingState state;
    private final Consumer<Lanes> onNamesShown;
    private final LatestJob job = new LatestJob();
    private final AtomicReference<@Nullable Chosen> latest = new AtomicReference<>();
    private final Region filterBox = overlay("filter-box");
    private final Region selectionRing = overlay("selection-ring");
    private List<Object> requested = List.of();
    private @Nullable Picture picture;

    DurationChart(RecordingState state, IntervalKind kind, Consumer<Lanes> onNamesShown) {
        this.state = state;
        this.onNamesShown = onNamesShown;
        setId("duration-chart");
        setAccessibleText("Durations of " + kind.title().toLowerCase(Locale.ROOT) + "s over time");
        setAccessibleHelp(
                "Enter selects the slowest call in view. Plus and minus zoom, the arrows pan, Home shows all.");
        laneBar.setOrientation(Orientation.VERTICAL);
        laneBar.setManaged(false);
        laneBar.setVisible(false);
        laneBar.setAccessibleText("Lanes");
        getChildren().add(laneBar);
    }

    void update(IntervalData data, boolean inLanes, Palette palette) {
        Query query = state.query().withTime(TimeRange.ALL).withDuration(data.kind(), DurationRange.ALL);
        TimeRange visible = visibleRange();
        int firstLane = (int) Math.round(laneBar.getValue());
        Rectangle2D area = dataArea();
        Optional<BitSet> found = Optional.of(state.matchesProperty().get().functions())
                .filter(functions -> state.isSearching() && data.analyzer().equals(state.analyzer()));
        // A new filter by time or duration moves only the box, as it does at each step of a drag in the timeline.
        List<Object> wanted = List.of(data, query, visible, inLanes, firstLane, area, palette, found);
        if (wanted.equals(requested)) {
            showFilter();
            return;
        }
        requested = wanted;
        Surface screen = screen();
        job.submit(
                () -> {
                    Chosen chosen = choose(data, query);
                    Lanes lanes = inLanes ? chosen.lanes() : null;
                    Scatter scatter = new Scatter(
                            data,
                            chosen.calls(),
                            lanes,
                            firstLane,
                            visible.fromNanos(),
                            visible.toNanos(),
                            area,
                            found.map(functions -> data.analyzer().stacksThrough(functions, true))
                                    .orElse(null));
                    return new Picture(chosen, scatter, new PointRenderer(scatter, palette, screen));
                },
                made -> show(made, palette));
    }

    private Chosen choose(IntervalData data, Query query) {
        Chosen chosen = latest.get();
        if (chosen == null || !chosen.data().equals(data) || !chosen.query().equals(query)) {
            SelectedIntervals calls = data.select(query);
            chosen = new Chosen(data, query, calls, new Lanes(calls, data.index()));
            latest.set(chosen);
        }
        return chosen;
    }

    private void show(Picture made, Palette palette) {
        picture = made;
        Scatter scatter = made.scatter();
        Rectangle2D area = scatter.area;
        xAxis.set(
                scatter.left,
                scatter.right,
                Ticks.time((long) scatter.left, (long) scatter.right, area.getWidth()),
                palette.mutedText());
        yAxis.set(scatter.bottom, scatter.top, scatter.verticalTicks(), palette.mutedText());
        draw(area, scatter, made.renderer(), palette);
        double shownLanes = scatter.top - scatter.bottom;
        int allLanes = scatter.lanes == null ? 0 : scatter.lanes.names().size();
        laneBar.setVisible(allLanes > shownLanes);
        laneBar.setMax(Math.max(0, allLanes - shownLanes));
        laneBar.setVisibleAmount(laneBar.getMax() * shownLanes / Math.max(1, allLanes));
        laneBar.setBlockIncrement(shownLanes);
        laneBar.resizeRelocate(area.getMaxX() + 1, area.getMinY(), Spacing.S, area.getHeight());
        onNamesShown.accept(made.chosen().lanes());
        showFilter();
        showSelection();
    }

    /** The shared zoom, with both ends inside the recording. */
    TimeRange visibleRange() {
        TimeRange range = state.visibleRangeProperty().get();
        long from = Math.max(0, Math.min(range.fromNanos(), length() - 1));
        return new TimeRange(from, Math.max(from + 1, Math.min(range.toNanos(), length())));
    }

    long length() {
        return Math.max(1, state.profile().endNanos() - state.profile().startNanos());
    }

    @Nullable
    Scatter scatter() {
        return picture == null ? null : picture.scatter();
    }

    private void showFilter() {
        Filter filter = state.query().filter();
        Scatter scatter = scatter();
        DurationRange duration =
                scatter == null || scatter.lanes != null ? DurationRange.ALL : filter.duration(scatter.data.kind());
        cover(
                filterBox,
                pixelX((double) filter.time().fromNanos()),
                duration.minNanos() == 0 ? getHeight() : pixelY(DurationIndex.decadeOf(duration.minNanos())),
                pixelX((double) filter.time().toNanos()),
                duration.isAll() ? 0 : pixelY(DurationIndex.decadeOf(duration.maxNanos())));
        filterBox.setVisible(filterBox.isVisible() && !(filter.time().isAll() && duration.isAll()));
    }

    void showSelection() {
        selectionRing.setVisible(false);
        if (picture != null) {
            Chosen chosen = picture.chosen();
            int row = chosen.data().selectedIn(state);
            if (row != Selection.NOTHING
                    && chosen.lanes().names().contains(chosen.data().table().name(row))) {
                Point2D at = picture.scatter().positionOf(row);
                selectionRing.setVisible(area().contains(at.getX(), at.getY()));
                selectionRing.resizeRelocate(at.getX() - RING / 2, at.getY() - RING / 2, RING, RING);
            }
        }
    }
}
