package offbox.viewer.intervals;

import java.awt.BasicStroke;
import java.awt.geom.Rectangle2D;
import javafx.geometry.Insets;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.text.FontSmoothingType;
import offbox.viewer.picture.CanvasSurface;
import offbox.viewer.picture.Drawing;
import offbox.viewer.picture.Surface;
import offbox.viewer.picture.SvgSurface;
import offbox.viewer.theme.Palette;
import offbox.viewer.timeline.TimeAxis;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.fx.ChartCanvas;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYDataset;

/** A JFreeChart plot in the window's colours, with margins fixed so that its coordinates are known before it is drawn. */
abstract class Chart extends Region implements Drawing {
    static final Insets MARGINS = new Insets(12, TimeAxis.RIGHT, 22, TimeAxis.LEFT);

    final TickAxis xAxis;
    final TickAxis yAxis;
    private final ChartCanvas canvas = new ChartCanvas(null);
    private final XYPlot plot;
    private final JFreeChart chart;
    private Rectangle2D area = new Rectangle2D.Double(0, 0, 1, 1);

    Chart() {
        xAxis = new TickAxis(screen());
        yAxis = new TickAxis(screen());
        plot = new XYPlot(null, xAxis, yAxis, null);
        plot.setInsets(RectangleInsets.ZERO_INSETS);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setOutlineVisible(false);
        plot.setBackgroundPaint(null);
        plot.setDomainGridlineStroke(new BasicStroke(1));
        plot.setRangeGridlineStroke(new BasicStroke(1));
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        chart = new JFreeChart(null, null, plot, false);
        chart.setPadding(RectangleInsets.ZERO_INSETS);
        chart.setNotify(false);
        canvas.getGraphicsContext2D().setFontSmoothingType(FontSmoothingType.GRAY);
        // The gestures are this pane's own, as they change the shared state and not the chart.
        canvas.setMouseTransparent(true);
        canvas.setManaged(false);
        getChildren().add(canvas);
        getStyleClass().add("call-chart");
        setPickOnBounds(true);
        setFocusTraversable(true);
        setMinSize(0, 0);
    }

    /** Loads JFreeChart and AWT, which would hold the UI thread up for a tenth of a second. Any thread may call it. */
    static void prepare() {
        XYPlot plot = new XYPlot(null, new NumberAxis(), new NumberAxis(), null);
        new JFreeChart(null, null, plot, false).setNotify(false);
    }

    final Surface screen() {
        return new CanvasSurface(canvas.getGraphicsContext2D());
    }

    @Override
    public final void drawOn(SvgSurface svg) {
        if (canvas.getChart() != null) {
            chart.draw(new SvgGraphics(svg), new Rectangle2D.Double(0, 0, canvas.getWidth(), canvas.getHeight()));
        }
    }

    /** The part of a chart of the present size in which data is drawn. It lies right under the timeline's tracks. */
    final Rectangle2D dataArea() {
        double leftMargin = MARGINS.getLeft();
        double width = Math.floor(getWidth()) - leftMargin - MARGINS.getRight();
        double height = Math.floor(getHeight()) - MARGINS.getTop() - MARGINS.getBottom();
        return new Rectangle2D.Double(leftMargin, MARGINS.getTop(), Math.max(1, width), Math.max(1, height));
    }

    /** Set both axes first. */
    final void draw(Rectangle2D dataArea, XYDataset data, XYItemRenderer renderer, Palette palette) {
        area = dataArea;
        AxisSpace vertical = new AxisSpace();
        vertical.setTop(MARGINS.getTop());
        vertical.setBottom(MARGINS.getBottom());
        AxisSpace horizontal = new AxisSpace();
        horizontal.setLeft(area.getMinX());
        horizontal.setRight(MARGINS.getRight());
        plot.setFixedDomainAxisSpace(vertical);
        plot.setFixedRangeAxisSpace(horizontal);
        plot.setDomainGridlinePaint(paint(palette.grid()));
        plot.setRangeGridlinePaint(paint(palette.grid()));
        plot.setDataset(data);
        plot.setRenderer(renderer);
        chart.setBackgroundPaint(paint(palette.background()));
        // The canvas draws its chart anew at each change of size.
        canvas.setChart(null);
        canvas.setWidth(area.getMaxX() + MARGINS.getRight());
        canvas.setHeight(area.getMaxY() + MARGINS.getBottom());
        canvas.setChart(chart);
    }

    /** Where data was last drawn. */
    final Rectangle2D area() {
        return area;
    }

    final double pixelX(double value) {
        return xAxis.valueToJava2D(value, area, RectangleEdge.BOTTOM);
    }

    final double pixelY(double value) {
        return yAxis.valueToJava2D(value, area, RectangleEdge.LEFT);
    }

    /** Beyond the data area, the value at its edge. */
    final double valueX(double pixel) {
        return xAxis.getRange().constrain(xAxis.java2DToValue(pixel, area, RectangleEdge.BOTTOM));
    }

    final double valueY(double pixel) {
        return yAxis.getRange().constrain(yAxis.java2DToValue(pixel, area, RectangleEdge.LEFT));
    }

    /** A node above the plot, which can move without the plot being drawn again. */
    final Region overlay(String styleClass) {
        Region overlay = new Region();
        overlay.getStyleClass().add(styleClass);
        overlay.setManaged(false);
        overlay.setMouseTransparent(true);
        overlay.setVisible(false);
        getChildren().add(overlay);
        return overlay;
    }

    /** Lays an overlay between two corners, as far as that is inside the data area. */
    final void cover(Region overlay, double x1, double y1, double x2, double y2) {
        double left = Math.floor(Math.max(area.getMinX(), Math.min(x1, x2)));
        double right = Math.ceil(Math.min(area.getMaxX(), Math.max(x1, x2)));
        double top = Math.floor(Math.max(area.getMinY(), Math.min(y1, y2)));
        double bottom = Math.ceil(Math.min(area.getMaxY(), Math.max(y1, y2)));
        overlay.setVisible(right > left && bottom > top);
        overlay.resizeRelocate(left, top, right - left, bottom - top);
    }

    static java.awt.Color paint(Color colour) {
        return new java.awt.Color((float) colour.getRed(), (float) colour.getGreen(), (float) colour.getBlue(), (float)
                colour.getOpacity());
    }
}
