package offbox.viewer.picture;

import java.util.Arrays;
import java.util.List;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Insets;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.BorderStroke;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Text;
import javafx.scene.transform.Scale;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import org.kordamp.ikonli.javafx.FontIcon;

/** A graph and its legend as they stand on the screen, without what lies between them. */
public final class Figure {
    private static final int PNG_SCALE = 2;

    private final List<Node> parts;
    private final Color background;
    private final Bounds whole;

    /** At least one part must be visible, and none may lie over another. */
    public Figure(List<Node> parts, Color background) {
        this.parts = parts.stream().filter(Node::isVisible).toList();
        this.background = background;
        Bounds used =
                this.parts.stream().map(Figure::inScene).reduce(Figure::union).orElseThrow();
        // A graph has margins of its own, but a legend has none.
        double margin = parts.size() > 1 ? Spacing.S : 0;
        whole = new BoundingBox(used.getMinX(), used.getMinY() - margin, used.getWidth(), used.getHeight() + margin);
    }

    /** At twice the size. */
    public Image image() {
        WritableImage image = new WritableImage(pixels(whole.getWidth()), pixels(whole.getHeight()));
        int[] blank = new int[pixels(whole.getWidth())];
        Arrays.fill(blank, Palette.argb(background));
        image.getPixelWriter()
                .setPixels(
                        0, 0, blank.length, pixels(whole.getHeight()), PixelFormat.getIntArgbInstance(), blank, 0, 0);
        for (Node part : parts) {
            Bounds place = inScene(part);
            int x = pixels(place.getMinX() - whole.getMinX());
            int y = pixels(place.getMinY() - whole.getMinY());
            int width = Math.min(pixels(place.getWidth()), (int) image.getWidth() - x);
            int height = Math.min(pixels(place.getHeight()), (int) image.getHeight() - y);
            if (width > 0 && height > 0) {
                image.getPixelWriter()
                        .setPixels(
                                x,
                                y,
                                width,
                                height,
                                snapshot(part, width, height).getPixelReader(),
                                0,
                                0);
            }
        }
        return image;
    }

    public SvgSurface svg() {
        SvgSurface svg = new SvgSurface(whole.getWidth(), whole.getHeight());
        svg.setFill(background);
        svg.fillRect(0, 0, whole.getWidth(), whole.getHeight());
        parts.forEach(part -> draw(part, svg));
        return svg;
    }

    private Image snapshot(Node part, int width, int height) {
        Bounds inParent = part.localToParent(part.getLayoutBounds());
        SnapshotParameters parameters = new SnapshotParameters();
        parameters.setTransform(new Scale(PNG_SCALE, PNG_SCALE));
        parameters.setViewport(new Rectangle2D(pixels(inParent.getMinX()), pixels(inParent.getMinY()), width, height));
        parameters.setFill(background);
        return part.snapshot(parameters, null);
    }

    /** Buttons, scroll bars and icons are no part of a figure. */
    private void draw(Node node, SvgSurface svg) {
        if (!node.isVisible() || node instanceof FontIcon || (node instanceof Control && !(node instanceof Label))) {
            return;
        }
        Bounds place = inScene(node);
        double x = place.getMinX() - whole.getMinX();
        double y = place.getMinY() - whole.getMinY();
        if (node instanceof Drawing drawing) {
            svg.within(x, y, place.getWidth(), place.getHeight(), () -> drawing.drawOn(svg));
        } else if (node instanceof Region region) {
            drawRegion(region, x, y, svg);
        } else {
            drawShape(node, x, y, svg);
        }
        if (node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().forEach(child -> draw(child, svg));
        }
    }

    private static void drawRegion(Region region, double x, double y, SvgSurface svg) {
        for (BackgroundFill fill : region.getBackground() == null
                ? List.<BackgroundFill>of()
                : region.getBackground().getFills()) {
            Insets in = fill.getInsets();
            svg.setFill(fill.getFill());
            svg.fillRoundRect(
                    x + in.getLeft(),
                    y + in.getTop(),
                    region.getWidth() - in.getLeft() - in.getRight(),
                    region.getHeight() - in.getTop() - in.getBottom(),
                    2 * fill.getRadii().getTopLeftHorizontalRadius());
        }
        for (BorderStroke line : region.getBorder() == null
                ? List.<BorderStroke>of()
                : region.getBorder().getStrokes()) {
            double width = line.getWidths().getTop();
            svg.setFill(line.getTopStroke());
            svg.strokeRoundRect(
                    x + width / 2,
                    y + width / 2,
                    Math.max(0, region.getWidth() - width),
                    Math.max(0, region.getHeight() - width),
                    2 * line.getRadii().getTopLeftHorizontalRadius(),
                    width);
        }
    }

    /** The shapes that legends are made of. */
    private static void drawShape(Node node, double x, double y, SvgSurface svg) {
        Bounds size = node.getLayoutBounds();
        if (node instanceof Text text) {
            svg.setFill(text.getFill());
            svg.setFont(text.getFont());
            svg.fillText(text.getText(), x, y + text.getBaselineOffset());
        } else if (node instanceof Circle disc) {
            svg.setFill(disc.getFill());
            svg.fillRoundRect(x, y, size.getWidth(), size.getHeight(), size.getWidth());
        } else if (node instanceof Rectangle swatch && swatch.getFill() != null) {
            svg.setFill(swatch.getFill());
            svg.fillRoundRect(x, y, size.getWidth(), size.getHeight(), swatch.getArcWidth());
        }
    }

    private static Bounds inScene(Node node) {
        return node.localToScene(node.getLayoutBounds());
    }

    private static Bounds union(Bounds one, Bounds other) {
        double x = Math.min(one.getMinX(), other.getMinX());
        double y = Math.min(one.getMinY(), other.getMinY());
        return new BoundingBox(
                x, y, Math.max(one.getMaxX(), other.getMaxX()) - x, Math.max(one.getMaxY(), other.getMaxY()) - y);
    }

    private static int pixels(double length) {
        return (int) Math.round(length * PNG_SCALE);
    }
}
