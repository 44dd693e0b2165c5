package offbox.viewer.compare;

import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.analysis.diff.Latencies;
import offbox.analysis.query.Side;
import offbox.text.Units;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.ViewportCanvas;

/** The durations of both sides as overlaid histograms on a logarithmic axis, with their medians and p99s marked. */
record LatencyChart(Latencies before, Latencies after) implements ViewportCanvas.Painter {
    private static final double LEFT = 52;
    private static final double TOP = 34;
    private static final double BOTTOM = 24;
    private static final double LEAST_TICK_GAP = 56;

    /** The plot's area, and the powers of ten at its edges. */
    private record Frame(double width, double bottom, double from, double to) {
        double x(double nanos) {
            return Math.round(LEFT + (Math.log10(nanos) - from) / (to - from) * width);
        }

        double nanos(double share) {
            return Math.pow(10, from + share * (to - from));
        }
    }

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
        long longest = Math.max(before.percentile(1), after.percentile(1));
        Frame frame = new Frame(
                width - LEFT - Spacing.XL,
                Math.floor(height - BOTTOM),
                Math.log10((double) shortest) - 0.2,
                Math.log10((double) longest) + 0.2);
        int bins =
                (int) Math.max(24, Math.min(frame.width / 8, 5 * Math.sqrt(Math.max(before.count(), after.count()))));
        int[] first = histogram(before, frame, bins);
        int[] second = histogram(after, frame, bins);
        int tallest = 1;
        for (int bin = 0; bin < bins; bin++) {
            tallest = Math.max(tallest, Math.max(first[bin], second[bin]));
        }
        graphics.setFont(Fonts.TINY);
        drawAxes(graphics, frame, tallest, palette);
        for (Side side : Side.values()) {
            drawBars(graphics, frame, side.of(first, second), tallest, colour(side, palette));
        }
        for (Side side : Side.values()) {
            drawMarks(graphics, frame, side, palette);
        }
    }

    private static int[] histogram(Latencies latencies, Frame frame, int bins) {
        int[] counts = new int[bins];
        for (int bin = 0; bin < bins; bin++) {
            counts[bin] = latencies.countBelow(frame.nanos((bin + 1.0) / bins))
                    - latencies.countBelow(frame.nanos((double) bin / bins));
        }
        return counts;
    }

    private static void drawAxes(Surface graphics, Frame frame, int tallest, Palette palette) {
        double perDecade = frame.width / (frame.to - frame.from);
        int[] steps = perDecade > 20 * LEAST_TICK_GAP
                ? new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9}
                : perDecade > 3.4 * LEAST_TICK_GAP ? new int[] {1, 2, 5} : new int[] {1};
        graphics.setTextAlign(TextAlignment.CENTER);
        for (int decade = (int) Math.max(0, frame.from); decade <= frame.to; decade++) {
            for (int step : steps) {
                double nanos = step * Math.pow(10, decade);
                double x = frame.x(nanos);
                if (x >= LEFT && x <= LEFT + frame.width) {
                    graphics.setFill(palette.grid());
                    graphics.fillRect(x, TOP, 1, frame.bottom - TOP);
                    graphics.setFill(palette.mutedText());
                    graphics.fillText(
                            Units.duration((long) nanos).replaceFirst("\\.0+ ", " "), x, frame.bottom + Spacing.M);
                }
            }
        }
        graphics.setFill(palette.grid());
        graphics.fillRect(LEFT, TOP, frame.width, 1);
        graphics.setFill(palette.border());
        graphics.fillRect(LEFT, frame.bottom, frame.width, 1);
        graphics.setFill(palette.mutedText());
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText(Units.count(tallest), LEFT - Spacing.S, TOP);
        graphics.fillText("0", LEFT - Spacing.S, frame.bottom);
    }

    private static void drawBars(Surface graphics, Frame frame, int[] counts, int tallest, Color colour) {
        for (int bin = 0; bin < counts.length; bin++) {
            if (counts[bin] > 0) {
                double left = Math.round(LEFT + frame.width * bin / counts.length);
                double width = Math.round(LEFT + frame.width * (bin + 1) / counts.length) - left - 1;
                // One slow call among a million must still show.
                double height = Math.max(3, Math.round((frame.bottom - TOP) * counts[bin] / tallest));
                graphics.setFill(colour.deriveColor(0, 1, 1, 0.42));
                graphics.fillRect(left, frame.bottom - height, width, height);
                graphics.setFill(colour);
                graphics.fillRect(left, frame.bottom - height, width, 2);
            }
        }
    }

    private void drawMarks(Surface graphics, Frame frame, Side side, Palette palette) {
        if (of(side).count() == 0) {
            return;
        }
        double labelY = side == Side.BEFORE ? 9 : 22;
        double median = frame.x((double) of(side).percentile(0.5));
        double p99 = frame.x((double) of(side).percentile(0.99));
        graphics.setFill(colour(side, palette));
        graphics.fillRect(median, labelY - 5, 1, frame.bottom - labelY + 5);
        for (double y = labelY - 5; y < frame.bottom - 3; y += 6) {
            graphics.fillRect(p99, y, 1, 3);
        }
        graphics.setFill(palette.mutedText());
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText("median", median - Spacing.XS, labelY);
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.fillText("p99", p99 + Spacing.XS, labelY);
    }
}
