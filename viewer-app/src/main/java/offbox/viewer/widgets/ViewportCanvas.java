package offbox.viewer.widgets;

import javafx.beans.value.ObservableValue;
import javafx.geometry.VPos;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import offbox.viewer.picture.CanvasSurface;
import offbox.viewer.picture.Drawing;
import offbox.viewer.picture.Surface;
import offbox.viewer.picture.SvgSurface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Theme;

/**
 * A canvas as large as the room that it is given. It paints at most once a frame, however often it is asked to, and by
 * itself after a change of size or theme.
 */
public final class ViewportCanvas extends Region implements Drawing {
    /** Draws on a canvas that was cleared to the palette's background. */
    public interface Painter {
        void paint(Surface graphics, double width, double height, Palette palette);
    }

    private final Canvas canvas = new Canvas();
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);
    private final Painter painter;
    private boolean stale = true;

    /** The name says what it shows, for screen readers. */
    public ViewportCanvas(String name, Painter painter) {
        this.painter = painter;
        canvas.setManaged(false);
        getChildren().add(canvas);
        setMinSize(0, 0);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleText(name);
        palette.addListener((property, old, changed) -> repaint());
    }

    public Palette palette() {
        return palette.getValue();
    }

    public void repaint() {
        stale = true;
        requestLayout();
    }

    /** Repaints after each change of any of these. */
    public void repaintOn(ObservableValue<?>... causes) {
        for (ObservableValue<?> cause : causes) {
            cause.addListener((property, old, value) -> repaint());
        }
    }

    /** Paints at once, without waiting for the next frame. */
    public void paintNow() {
        stale = false;
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        // Clearing all of it lets JavaFX drop the commands that it has not rendered yet.
        graphics.clearRect(0, 0, getWidth(), getHeight());
        draw(new CanvasSurface(graphics));
    }

    @Override
    public void drawOn(SvgSurface svg) {
        draw(svg);
    }

    private void draw(Surface surface) {
        surface.setFill(palette().background());
        surface.fillRect(0, 0, getWidth(), getHeight());
        if (getWidth() >= 1 && getHeight() >= 1) {
            surface.apart(() -> {
                surface.setFont(Fonts.SMALL);
                surface.setTextBaseline(VPos.CENTER);
                painter.paint(surface, getWidth(), getHeight(), palette());
            });
        }
    }

    @Override
    protected void layoutChildren() {
        if (stale || canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
            paintNow();
        }
    }
}
