package offbox.viewer.intervals;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.viewer.chart.Tick;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/**
 * An axis whose ticks are given to it. It writes its labels straight onto the surface: JFreeChart would measure them with
 * AWT's fonts, which are slow to start and are not the window's.
 */
@SuppressWarnings("serial") // Charts are never serialized.
final class TickAxis extends NumberAxis {

    private final Surface screen;
    private final TextFitter fitter = new TextFitter(Fonts.TINY);
    private List<Tick> ticks = List.of();
    private Color colour = Color.GRAY;

    TickAxis(Surface screen) {
        this.screen = screen;
        setAutoRange(false);
    }

    void set(double lower, double upper, List<Tick> ticks, Color colour) {
        this.ticks = ticks;
        this.colour = colour;
        setRange(new Range(lower, upper), true, false);
    }

    @Override
    public AxisState draw(
            Graphics2D graphics,
            double cursor,
            Rectangle2D plotArea,
            Rectangle2D dataArea,
            RectangleEdge edge,
            PlotRenderingInfo info) {
        Surface surface = SvgGraphics.surfaceOf(graphics, screen);
        surface.apart(() -> writeLabels(surface, dataArea, edge));
        List<NumberTick> gridLines = new ArrayList<>();
        for (Tick tick : ticks) {
            if (tick.gridLine()) {
                // In the middle of a pixel, where a line is sharp.
                double value = java2DToValue(pixelOf(tick, dataArea, edge) + 0.5, dataArea, edge);
                gridLines.add(new NumberTick(value, "", TextAnchor.CENTER, TextAnchor.CENTER, 0));
            }
        }
        AxisState state = new AxisState(cursor);
        state.setTicks(gridLines);
        return state;
    }

    private void writeLabels(Surface surface, Rectangle2D dataArea, RectangleEdge edge) {
        boolean below = RectangleEdge.isTopOrBottom(edge);
        surface.setFont(Fonts.TINY);
        surface.setFill(colour);
        surface.setTextAlign(below ? TextAlignment.CENTER : TextAlignment.RIGHT);
        surface.setTextBaseline(below ? VPos.TOP : VPos.CENTER);
        double right = dataArea.getMinX() - Spacing.S;
        for (Tick tick : ticks) {
            if (below) {
                double half = fitter.width(tick.label()) / 2;
                double x = Math.max(
                        dataArea.getMinX() + half - Spacing.S,
                        Math.min(dataArea.getMaxX() + Spacing.S - half, pixelOf(tick, dataArea, edge)));
                surface.fillText(tick.label(), x, dataArea.getMaxY() + Spacing.XS);
            } else {
                surface.fillText(fitter.fit(tick.label(), right - 2), right, pixelOf(tick, dataArea, edge));
            }
        }
    }

    private double pixelOf(Tick tick, Rectangle2D dataArea, RectangleEdge edge) {
        return Math.floor(valueToJava2D(tick.value(), dataArea, edge));
    }
}
