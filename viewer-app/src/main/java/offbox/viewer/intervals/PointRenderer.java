package offbox.viewer.intervals;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import javafx.scene.image.Image;
import offbox.profile.Extent;
import offbox.profile.IntervalTable;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Palette;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CrosshairState;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.AbstractXYItemRenderer;
import org.jfree.chart.renderer.xy.XYItemRendererState;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.XYDataset;
import org.jspecify.annotations.Nullable;

/**
 * Draws a call as a disc in its name's colour, or as a ring if it has no duration, and crosses a failure out. In a
 * {@link DensePlot} only the longest calls are discs. It is made off the UI thread.
 */
@SuppressWarnings("serial") // Charts are never serialized.
final class PointRenderer extends AbstractXYItemRenderer {
    private static final double RADIUS = 2.75;
    private static final BasicStroke LINE = new BasicStroke(1.3f);

    private final Scatter scatter;
    private final Color[] colours = new Color[IntervalData.OWN_COLOURS + 1];
    private final Color failure;
    private final Color faded;
    private final Surface screen;
    private final @Nullable Image crowd;

    PointRenderer(Scatter scatter, Palette palette, Surface screen) {
        this.scatter = scatter;
        this.screen = screen;
        crowd = scatter.isCrowded() ? DensePlot.paint(scatter, palette) : null;
        double opacity = scatter.isCrowded() ? 1 : 0.8;
        for (int rank = 0; rank < colours.length; rank++) {
            colours[rank] = Chart.paint(IntervalData.colour(palette, rank).deriveColor(0, 1, 1, opacity));
        }
        failure = Chart.paint(palette.danger());
        faded = Chart.paint(palette.mutedText().deriveColor(0, 1, 1, 0.16));
    }

    @Override
    public void drawItem(
            Graphics2D graphics,
            XYItemRendererState state,
            Rectangle2D area,
            PlotRenderingInfo info,
            XYPlot plot,
            ValueAxis xAxis,
            ValueAxis yAxis,
            XYDataset dataset,
            int series,
            int item,
            CrosshairState crosshairs,
            int pass) {
        if (item == 0 && crowd != null) {
            SvgGraphics.surfaceOf(graphics, screen)
                    .drawImage(crowd, area.getMinX(), area.getMinY(), crowd.getWidth(), crowd.getHeight());
        }
        IntervalTable table = scatter.data.table();
        int row = scatter.points.row(item);
        boolean crossed = table.failed(row) && scatter.crossesFailures() && !scatter.isFaded(row);
        if (scatter.isInCrowd(row) && !crossed) {
            return;
        }
        double x = xAxis.valueToJava2D(dataset.getXValue(series, item), area, RectangleEdge.BOTTOM);
        double y = yAxis.valueToJava2D(dataset.getYValue(series, item), area, RectangleEdge.LEFT);
        boolean red = table.failed(row) && !crossed;
        graphics.setPaint(
                scatter.isFaded(row)
                        ? faded
                        : red ? failure : colours[Math.min(scatter.data.rank(row), IntervalData.OWN_COLOURS)]);
        if (table.extent(row) == Extent.WHOLE) {
            graphics.fill(disc(x, y));
        } else {
            graphics.setStroke(LINE);
            graphics.draw(disc(x, y));
        }
        if (crossed) {
            double arm = RADIUS + 0.5;
            graphics.setPaint(failure);
            graphics.setStroke(LINE);
            graphics.draw(new Line2D.Double(x - arm, y - arm, x + arm, y + arm));
            graphics.draw(new Line2D.Double(x - arm, y + arm, x + arm, y - arm));
        }
    }

    private static Ellipse2D disc(double x, double y) {
        return new Ellipse2D.Double(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS);
    }
}
