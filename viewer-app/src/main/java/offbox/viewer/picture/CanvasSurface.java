package offbox.viewer.picture;

import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** Draws on the screen. */
public record CanvasSurface(GraphicsContext canvas) implements Surface {
    @Override
    public void setFill(Paint paint) {
        canvas.setFill(paint);
    }

    @Override
    public void setFont(Font font) {
        canvas.setFont(font);
    }

    @Override
    public void setTextAlign(TextAlignment alignment) {
        canvas.setTextAlign(alignment);
    }

    @Override
    public void setTextBaseline(VPos baseline) {
        canvas.setTextBaseline(baseline);
    }

    @Override
    public void setGlobalAlpha(double alpha) {
        canvas.setGlobalAlpha(alpha);
    }

    @Override
    public void fillRect(double x, double y, double width, double height) {
        canvas.fillRect(x, y, width, height);
    }

    @Override
    public void fillRoundRect(double x, double y, double width, double height, double arc) {
        canvas.fillRoundRect(x, y, width, height, arc, arc);
    }

    @Override
    public void fillPolygon(double[] xs, double[] ys) {
        canvas.fillPolygon(xs, ys, xs.length);
    }

    @Override
    public void fillText(String text, double x, double y) {
        canvas.fillText(text, x, y);
    }

    @Override
    public void drawImage(Image image, double x, double y, double width, double height) {
        canvas.setImageSmoothing(false);
        canvas.drawImage(image, x, y, width, height);
    }

    @Override
    public void apart(Runnable drawing) {
        canvas.save();
        drawing.run();
        canvas.restore();
    }
}
