package offbox.viewer.intervals;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.PathIterator;
import javafx.scene.canvas.Canvas;
import javafx.scene.paint.Color;
import offbox.viewer.picture.Surface;
import offbox.viewer.picture.SvgSurface;
import org.jfree.fx.FXGraphics2D;

/** Hands the shapes that JFreeChart draws to an SVG. Its superclass keeps the state, on a canvas that nobody sees. */
final class SvgGraphics extends FXGraphics2D {
    /** By the kinds of segment of {@link PathIterator}: SVG's letter, and how many numbers follow it. */
    private static final String COMMANDS = "MLQCZ";

    private static final int[] NUMBERS = {2, 2, 4, 6, 0};

    private final SvgSurface svg;

    SvgGraphics(SvgSurface svg) {
        super(new Canvas().getGraphicsContext2D());
        this.svg = svg;
    }

    /** For what a part of a chart draws past JFreeChart: the surface behind these graphics. */
    static Surface surfaceOf(Graphics2D graphics, Surface screen) {
        return graphics instanceof SvgGraphics export ? export.svg : screen;
    }

    @Override
    public void fill(Shape shape) {
        usePaint();
        svg.fillPath(pathOf(shape));
    }

    @Override
    public void fillRect(int x, int y, int width, int height) {
        fill(new Rectangle(x, y, width, height));
    }

    @Override
    public void draw(Shape shape) {
        usePaint();
        svg.strokePath(pathOf(shape), getStroke() instanceof BasicStroke line ? line.getLineWidth() : 1);
    }

    private void usePaint() {
        java.awt.Color colour = getColor();
        svg.setFill(Color.rgb(colour.getRed(), colour.getGreen(), colour.getBlue(), colour.getAlpha() / 255.0));
    }

    private static String pathOf(Shape shape) {
        StringBuilder path = new StringBuilder();
        double[] numbers = new double[6];
        for (PathIterator segments = shape.getPathIterator(null); !segments.isDone(); segments.next()) {
            int kind = segments.currentSegment(numbers);
            path.append(COMMANDS.charAt(kind));
            for (int at = 0; at < NUMBERS[kind]; at++) {
                path.append(at == 0 ? "" : " ").append(SvgSurface.format(numbers[at]));
            }
        }
        return path.toString();
    }
}
