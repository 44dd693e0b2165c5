package offbox.viewer.intervals;

import java.util.Objects;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.TextAlignment;
import offbox.analysis.intervals.DurationHistogram;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.profile.IntervalKind;
import offbox.text.Units;
import offbox.viewer.chart.Histogram;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.picture.Surface;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.HoverCard;
import offbox.viewer.widgets.ViewportCanvas;
import org.jspecify.annotations.Nullable;

/** The histogram of the chosen intervals. It lies on its side, level with the duration chart's scale. */
final class HistogramChart extends StackPane {
    private static final Insets MARGINS = new Insets(Chart.MARGINS.getTop(), Spacing.L, Chart.MARGINS.getBottom(), 52);

    private record Shown(IntervalData data, DurationHistogram buckets, DurationRange kept) {}

    private final RecordingState state;
    private final IntervalKind kind;
    private final LatestJob job = new LatestJob();
    private final ViewportCanvas canvas = new ViewportCanvas("Histogram of durations", this::paint);
    private final Region dragBox = new Region();
    private final HoverCard card = new HoverCard(this);
    private @Nullable Shown shown;
    private double pressedY;

    HistogramChart(RecordingState state, IntervalKind kind) {
        this.state = state;
        this.kind = kind;
        setId("latency-histogram");
        getStyleClass().add("call-chart");
        dragBox.getStyleClass().add("filter-box");
        dragBox.setManaged(false);
        dragBox.setVisible(false);
        getChildren().addAll(canvas, dragBox);
        setMinSize(0, 0);
        setOnMouseMoved(this::hover);
        setOnMousePressed(event -> pressedY = event.getY());
        setOnMouseDragged(this::drag);
        setOnMouseReleased(this::release);
    }

    void update(IntervalData data) {
        DurationRange kept = state.query().filter().duration(kind);
        Query query = state.query().withDuration(kind, DurationRange.ALL);
        job.submit(() -> new Shown(data, new DurationHistogram(data.select(query), data.index()), kept), made -> {
            shown = made;
            canvas.repaint();
        });
    }
    /** Only once something is shown. */
    Histogram geometry() {
        IntervalData data = Objects.requireNonNull(shown).data();
        DurationHistogram buckets = shown.buckets();
        Insets margins = MARGINS;
        Rectangle2D area = new Rectangle2D(
                margins.getLeft(),
                margins.getTop(),
                Math.max(1, Math.floor(getWidth()) - margins.getLeft() - margins.getRight()),
                Math.max(1, Math.floor(getHeight()) - margins.getTop() - margins.getBottom()));
        int most = IntStream.range(0, buckets.size()).map(buckets::count).reduce(10, Math::max);
        return new Histogram(
                area, true, Scatter.footOfScale(data.index()), data.index().highestDecade(), true, most);
    }

    private void paint(Surface graphics, double width, double height, Palette palette) {
        if (shown == null) {
            return;
        }
        DurationHistogram buckets = shown.buckets();
        Histogram histogram = geometry();
        histogram.drawAxes(
                graphics,
                Scatter.durationTicks(shown.data().index(), histogram.area().getHeight()),
                palette);
        graphics.apart(() -> {
            graphics.setFill(palette.mutedText());
            graphics.setTextAlign(TextAlignment.LEFT);
            graphics.setTextBaseline(VPos.CENTER);
            graphics.fillText(kind.noun() + "s", Spacing.S, histogram.area().getMaxY() + MARGINS.getBottom() / 2 + 1);
        });
        for (int bucket = 0; bucket < buckets.size(); bucket++) {
            boolean kept = buckets.to(bucket) >= shown.kept().minNanos()
                    && buckets.from(bucket) <= shown.kept().maxNanos();
            double low = buckets.decade(bucket);
            double high = buckets.decade(bucket + 1);
            double length = histogram.length(buckets.count(bucket));
            histogram.fillBar(
                    graphics,
                    low,
                    high,
                    0,
                    length,
                    kept
                            ? palette.mutedText().interpolate(palette.accent(), 0.35)
                            : palette.border()); // As a share of the bar: on the logarithmic scale, one failure in a
            // hundred would fill half of it.
            histogram.fillBar(
                    graphics,
                    low,
                    high,
                    0,
                    kept ? length * Units.share(buckets.failures(bucket), buckets.count(bucket)) : 0,
                    palette.danger());
        }
    }

    private void hover(MouseEvent event) {
        if (shown == null || !geometry().area().contains(event.getX(), event.getY())) {
            card.hide();
            return;
        }
        DurationHistogram buckets = shown.buckets();
        int bucket = buckets.bucketAt(geometry().decadeAt(event.getY()));
        Facts facts = new Facts().add(Units.capitalized(kind.noun()) + "s", Units.count(buckets.count(bucket)));
        card.setContent(
                Units.duration(buckets.from(bucket)) + " to " + Units.duration(buckets.to(bucket)),
                kind.canFail() ? facts.add("Failed", Units.count(buckets.failures(bucket))) : facts);
        card.showAt(event.getX(), event.getY());
    }

    private void drag(MouseEvent event) {
        if (shown != null) {
            Rectangle2D area = geometry().area();
            double top = Math.max(area.getMinY(), Math.min(pressedY, event.getY()));
            double bottom = Math.min(area.getMaxY(), Math.max(pressedY, event.getY()));
            card.hide();
            dragBox.setVisible(bottom > top);
            dragBox.resizeRelocate(area.getMinX(), top, area.getWidth(), bottom - top);
        }
    }
    /** A click takes one bucket, and gives it up again if it was the filter. */
    private void release(MouseEvent event) {
        dragBox.setVisible(false);
        if (shown == null || event.getButton() != MouseButton.PRIMARY) {
            return;
        }
        DurationHistogram buckets = shown.buckets();
        int first = buckets.bucketAt(geometry().decadeAt(Math.max(pressedY, event.getY())));
        int last = buckets.bucketAt(geometry().decadeAt(Math.min(pressedY, event.getY())));
        DurationRange range = new DurationRange(
                first == 0 ? 0 : buckets.from(first), last == buckets.size() - 1 ? Long.MAX_VALUE : buckets.to(last));
        boolean again = first == last && range.equals(state.query().filter().duration(kind));
        state.update(query -> query.withDuration(kind, again ? DurationRange.ALL : range));
    }
}
