package offbox.viewer.picture;

import javafx.geometry.VPos;
import javafx.scene.image.Image;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** The screen or an SVG file, so that one painter serves both. The methods are those of a canvas. */
public interface Surface {
    void setFill(Paint paint);

    void setFont(Font font);

    void setTextAlign(TextAlignment alignment);

    void setTextBaseline(VPos baseline);

    void setGlobalAlpha(double alpha);

    void fillRect(double x, double y, double width, double height);

    /** A line of one pixel inside a rectangle's edge. Fills cost several times less than a stroke. */
    default void frame(double x, double y, double width, double height) {
        fillRect(x, y, width, 1);
        fillRect(x, y + height - 1, width, 1);
        fillRect(x, y, 1, height);
        fillRect(x + width - 1, y, 1, height);
    }

    /** {@code arc} is the diameter of the corners. */
    void fillRoundRect(double x, double y, double width, double height, double arc);

    void fillPolygon(double[] xs, double[] ys);

    void fillText(String text, double x, double y);

    /** Stretched without smoothing, so that each pixel stays a block. */
    void drawImage(Image image, double x, double y, double width, double height);

    /** Draws, and then puts fill, font and alignment back as they were. */
    void apart(Runnable drawing);
}
