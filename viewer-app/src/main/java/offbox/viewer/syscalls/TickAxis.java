package offbox.viewer.syscalls;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Spacing;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.Range;

/**
 * An axis whose ticks are given to it. It writes its labels straight onto the canvas: JFreeChart would measure them with
 * AWT's fonts, which are slow to start and are not the window's.
 */
@SuppressWarnings("serial") // Charts are never serialized.
final class TickAxis extends NumberAxis {
    /** A place on the axis, with a label, a grid line or both. */
    record Tick(double value, String label, boolean gridLine) {}

    private final GraphicsContext canvas;
    private List<Tick> ticks = List.of();
    private Color colour = Color.GRAY;

    TickAxis(GraphicsContext canvas) {
        this.canvas = canvas;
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
        boolean below = RectangleEdge.isTopOrBottom(edge);
        List<NumberTick> gridLines = new ArrayList<>();
        canvas.save();
        canvas.setFont(Fonts.TINY);
        canvas.setFill(colour);
        canvas.setTextAlign(below ? TextAlignment.CENTER : TextAlignment.RIGHT);
        canvas.setTextBaseline(below ? VPos.TOP : VPos.CENTER);
        for (Tick tick : ticks) {
            double at = Math.floor(valueToJava2D(tick.value(), dataArea, edge));
            if (below) {
                canvas.fillText(tick.label(), at, dataArea.getMaxY() + Spacing.XS);
            } else {
                double right = dataArea.getMinX() - Spacing.S;
                canvas.fillText(tick.label(), right, at, right - 2);
            }
            if (tick.gridLine()) {
                // In the middle of a pixel, where a line is sharp.
                double value = java2DToValue(at + 0.5, dataArea, edge);
                gridLines.add(new NumberTick(value, "", TextAnchor.CENTER, TextAnchor.CENTER, 0));
            }
        }
        canvas.restore();
        AxisState state = new AxisState(cursor);
        state.setTicks(gridLines);
        return state;
    }
}
