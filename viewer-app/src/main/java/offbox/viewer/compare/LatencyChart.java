package offbox.viewer.compare;

import java.util.Arrays;
import java.util.stream.IntStream;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.analysis.diff.Latencies;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.query.Side;
import offbox.viewer.chart.Histogram;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.ViewportCanvas;

/** The durations of both sides as overlaid histograms, with their medians and p99s marked. */
record LatencyChart(Latencies before, Latencies after) implements ViewportCanvas.Painter {
    private static final double LEFT = 52;
    private static final double TOP = 34;
    private static final double BOTTOM = 24;
    /** Beside the shortest and the longest duration, in powers of ten. */
    private static final double MARGIN = 0.2;

    static Color colour(Side side, Palette palette) {
        return side == Side.BEFORE ? palette.mutedText() : palette.series(1);
    }

    Latencies of(Side side) {
        return side.of(before, after);
    }

    @Override
    public void paint(Surface graphics, double width, double height, Palette palette) {
        if (before.count() + after.count() == 0 || height < TOP + BOTTOM + Spacing.L || width < 2 * LEFT) {
            return;
        }
        long shortest = Long.MAX_VALUE;
        for (Side side : Side.values()) {
            shortest = of(side).count() == 0 ? shortest : Math.min(shortest, of(side).percentile(0));
        }
        double from = DurationIndex.decadeOf(shortest) - MARGIN;
        double to = DurationIndex.decadeOf(Math.max(before.percentile(1), after.percentile(1))) + MARGIN;
        Rectangle2D area = new Rectangle2D(LEFT, TOP, width - LEFT - Spacing.XL, Math.floor(height - BOTTOM - TOP));
        int bins = (int) Math.max(
                24, Math.min(area.getWidth() / 8, 5 * Math.sqrt(Math.max(before.count(), after.count()))));
        double step = (to - from) / bins;
        int[] first = counts(before, from, step, bins);
        int[] second = counts(after, from, step, bins);
        int most = IntStream.concat(Arrays.stream(first), Arrays.stream(second)).reduce(1, Math::max);
        Histogram histogram = new Histogram(area, false, from, to, false, most);
        histogram.drawAxes(graphics, histogram.durationTicks(), palette);
        for (Side side : Side.values()) {
            Color colour = colour(side, palette);
            for (int bin = 0; bin < bins; bin++) {
                double low = from + bin * step;
                double length = histogram.length(side.of(first, second)[bin]);
                histogram.fillBar(graphics, low, low + step, 0, length, colour.deriveColor(0, 1, 1, 0.42));
                histogram.fillBar(graphics, low, low + step, Math.max(0, length - 2), length, colour);
            }
        }
        for (Side side : Side.values()) {
            drawMarks(graphics, histogram, side, palette);
        }
    }

    private static int[] counts(Latencies latencies, double from, double step, int bins) {
        int[] counts = new int[bins];
        for (int bin = 0; bin < bins; bin++) {
            counts[bin] = latencies.countBelow(Math.pow(10, from + (bin + 1) * step))
                    - latencies.countBelow(Math.pow(10, from + bin * step));
        }
        return counts;
    }

    private void drawMarks(Surface graphics, Histogram histogram, Side side, Palette palette) {
        if (of(side).count() == 0) {
            return;
        }
        double labelY = side == Side.BEFORE ? 9 : 22;
        double bottom = histogram.area().getMaxY();
        double median = histogram.pixel(DurationIndex.decadeOf(of(side).percentile(0.5)));
        double p99 = histogram.pixel(DurationIndex.decadeOf(of(side).percentile(0.99)));
        graphics.setFill(colour(side, palette));
        graphics.fillRect(median, labelY - 5, 1, bottom - labelY + 5);
        for (double y = labelY - 5; y < bottom - 3; y += 6) {
            graphics.fillRect(p99, y, 1, 3);
        }
        graphics.setFill(palette.mutedText());
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText("median", median - Spacing.XS, labelY);
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.fillText("p99", p99 + Spacing.XS, labelY);
    }
}
