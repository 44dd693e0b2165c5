package offbox.viewer.syscalls;

import java.awt.geom.Rectangle2D;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import offbox.analysis.intervals.DurationHistogram;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.HoverCard;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;
import org.jspecify.annotations.Nullable;

/**
 * The latency histogram of the chosen calls. It lies on its side, level with the duration chart's scale. Counts are on
 * a logarithmic scale too, or the one slow call among a million would not show.
 */
final class HistogramChart extends Chart {
    /** Where bars start on the scale of counts, so that a count of 1 has a length. */
    private static final double BASE = -0.35;

    private final RecordingState state;
    private final LatestJob job = new LatestJob();
    private final Region dragBox = overlay("filter-box");
    private final HoverCard card = new HoverCard(this);
    private @Nullable DurationHistogram histogram;
    private double pressedY;

    HistogramChart(RecordingState state) {
        this.state = state;
        setId("latency-histogram");
        setAccessibleText("Histogram of durations");
        // The field for the least duration does the same from the keyboard.
        setFocusTraversable(false);
        setOnMouseMoved(this::hover);
        setOnMousePressed(event -> pressedY = event.getY());
        setOnMouseDragged(event -> {
            card.hide();
            cover(dragBox, 0, pressedY, getWidth(), event.getY());
        });
        setOnMouseReleased(this::release);
    }

    void update(CallData data, Palette palette) {
        DurationRange kept = state.query().filter().syscalls().duration();
        Query query =
                state.query().withSyscalls(state.query().filter().syscalls().withDuration(DurationRange.ALL));
        job.submit(
                () -> new DurationHistogram(data.select(query), data.index()),
                made -> show(made, data.index(), kept, palette));
    }

    private void show(DurationHistogram made, DurationIndex index, DurationRange kept, Palette palette) {
        histogram = made;
        Rectangle2D area = dataArea(MARGINS.getLeft());
        XYIntervalSeries inside = new XYIntervalSeries("kept");
        XYIntervalSeries outside = new XYIntervalSeries("filtered out");
        XYIntervalSeries failed = new XYIntervalSeries("failed");
        double foot = Scatter.footOfScale(index);
        double pixel = (index.highestDecade() - foot) / area.getHeight();
        double gap = 3 * pixel * DurationHistogram.BUCKETS_PER_DECADE < 1 ? pixel : 0;
        int most = 10;
        for (int bucket = 0; bucket < made.size(); bucket++) {
            boolean isKept = made.to(bucket) >= kept.minNanos() && made.from(bucket) <= kept.maxNanos();
            // On whole pixels, where edges are sharp.
            double low = foot + pixel * Math.round((made.decade(bucket) - foot) / pixel);
            double high = foot + pixel * Math.round((made.decade(bucket + 1) - foot) / pixel) - gap;
            double length = made.count(bucket) == 0 ? 0 : Math.log10(made.count(bucket)) - BASE;
            addBar(isKept ? inside : outside, length, low, high);
            // As a share of the bar: on the logarithmic scale, one failure in a hundred would fill half of it.
            addBar(failed, isKept ? length * Units.share(made.failures(bucket), made.count(bucket)) : 0, low, high);
            most = Math.max(most, made.count(bucket));
        }
        double longest = Math.log10(most);
        xAxis.set(BASE, longest, Ticks.counts((int) longest, area.getWidth()), palette.mutedText());
        yAxis.set(foot, index.highestDecade(), Ticks.durations(index, area.getHeight()), palette.mutedText());
        XYIntervalSeriesCollection bars = new XYIntervalSeriesCollection();
        bars.addSeries(inside);
        bars.addSeries(outside);
        bars.addSeries(failed);
        draw(area, bars, renderer(palette), palette);
    }

    private static void addBar(XYIntervalSeries series, double length, double low, double high) {
        if (length > 0) {
            series.add(0, BASE, BASE + length, low, low, high);
        }
    }

    private static XYBarRenderer renderer(Palette palette) {
        XYBarRenderer renderer = new XYBarRenderer();
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);
        renderer.setUseYInterval(true);
        renderer.setSeriesPaint(0, paint(palette.mutedText().interpolate(palette.accent(), 0.35)));
        renderer.setSeriesPaint(1, paint(palette.border()));
        renderer.setSeriesPaint(2, paint(palette.danger()));
        return renderer;
    }

    private void hover(MouseEvent event) {
        if (histogram == null || !area().contains(event.getX(), event.getY())) {
            card.hide();
            return;
        }
        int bucket = histogram.bucketAt(valueY(event.getY()));
        card.setContent(
                Units.duration(histogram.from(bucket)) + " to " + Units.duration(histogram.to(bucket)),
                new Facts()
                        .add("Calls", Units.count(histogram.count(bucket)))
                        .add("Failed", Units.count(histogram.failures(bucket))));
        card.showAt(event.getX(), event.getY());
    }

    /** A click takes one bucket, and gives it up again if it was the filter. */
    private void release(MouseEvent event) {
        dragBox.setVisible(false);
        if (histogram == null || event.getButton() != MouseButton.PRIMARY) {
            return;
        }
        int first = histogram.bucketAt(valueY(Math.max(pressedY, event.getY())));
        int last = histogram.bucketAt(valueY(Math.min(pressedY, event.getY())));
        DurationRange range = new DurationRange(
                first == 0 ? 0 : histogram.from(first),
                last == histogram.size() - 1 ? Long.MAX_VALUE : histogram.to(last));
        boolean again =
                first == last && range.equals(state.query().filter().syscalls().duration());
        state.update(
                query -> query.withSyscalls(query.filter().syscalls().withDuration(again ? DurationRange.ALL : range)));
    }
}
