package offbox.viewer.chart;

import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.text.Units;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;

/** Draws how many intervals took how long. Durations are on a logarithmic scale, on which a microsecond is 3.
 *
 * @param sideways durations go up, and the bars grow to the right
 * @param logCounts counts are logarithmic too, so that one slow call among a million has a bar to be seen
 * @param most the count that fills the area
 */
public record Histogram(
        Rectangle2D area, boolean sideways, double fromDecade, double toDecade, boolean logCounts, int most) {
    /** Where bars start on the logarithmic scale of counts, so that a count of 1 has a length. */
    private static final double BASE = -0.35;

    private static final double LEAST_BAR = 3;
    private static final double LABEL_WIDTH = 56;
    private static final double COUNT_WIDTH = 30;
    /** The x of a duration, or its y if the histogram lies sideways. */
    public double pixel(double decade) {
        double share = (decade - fromDecade) / (toDecade - fromDecade);
        return Math.floor(
                sideways ? area.getMaxY() - share * area.getHeight() : area.getMinX() + share * area.getWidth());
    }

    public double decadeAt(double pixel) {
        double share =
                sideways ? (area.getMaxY() - pixel) / area.getHeight() : (pixel - area.getMinX()) / area.getWidth();
        return fromDecade + Math.max(0, Math.min(1, share)) * (toDecade - fromDecade);
    }
    /** How long the bar of a count is, in pixels. */
    public double length(int count) {
        return count == 0 ? 0 : Math.max(LEAST_BAR, lengthAt(logCounts ? Math.log10(count) : count));
    }
    /** Takes {@code durations} as the ticks of its horizontal scale. */
    public void drawAxes(Surface graphics, List<Tick> durations, Palette palette) {
        graphics.setFont(Fonts.TINY);
        for (Tick tick : durations) {
            drawTick(graphics, sideways, pixel(tick.value()), tick.label(), palette);
        }
        List<Tick> counts = logCounts
                ? Ticks.counts(Math.log10(most), depth() / COUNT_WIDTH)
                : List.of(new Tick(0, "0", true), new Tick(most, Units.count(most), true));
        for (Tick tick : counts) {
            double length = lengthAt(tick.value());
            drawTick(
                    graphics,
                    !sideways,
                    sideways ? area.getMinX() + length : area.getMaxY() - length,
                    tick.label(),
                    palette);
        }
    }
    /** As many ticks as can be labelled side by side. */
    public List<Tick> durationTicks() {
        return Ticks.durations(fromDecade, toDecade, area.getWidth() / LABEL_WIDTH);
    }
    /** Fills the part of a bucket's bar that lies between two lengths. */
    public void fillBar(Surface graphics, double lowDecade, double highDecade, double start, double end, Color colour) {
        double near = Math.min(pixel(lowDecade), pixel(highDecade));
        double breadth = Math.abs(pixel(highDecade) - pixel(lowDecade));
        double gap = breadth > 3 ? 1 : 0;
        graphics.setFill(colour);
        if (end > start && sideways) {
            graphics.fillRect(area.getMinX() + start, near + gap, end - start, breadth - gap);
        } else if (end > start) {
            graphics.fillRect(near, area.getMaxY() - end, breadth - gap, end - start);
        }
    }

    private double depth() {
        return sideways ? area.getWidth() : area.getHeight();
    }

    private double lengthAt(double value) {
        return Math.rint(depth() * (logCounts ? (value - BASE) / (Math.log10(most) - BASE) : value / most));
    }

    private void drawTick(Surface graphics, boolean level, double pixel, String label, Palette palette) {
        graphics.setFill(palette.grid());
        if (level) {
            graphics.fillRect(area.getMinX(), pixel, area.getWidth(), 1);
        } else {
            graphics.fillRect(pixel, area.getMinY(), 1, area.getHeight());
        }
        graphics.setFill(palette.mutedText());
        graphics.setTextAlign(level ? TextAlignment.RIGHT : TextAlignment.CENTER);
        graphics.fillText(
                label, level ? area.getMinX() - Spacing.S : pixel, level ? pixel : area.getMaxY() + Spacing.M - 1);
    }
}
