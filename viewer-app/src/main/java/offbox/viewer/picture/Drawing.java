package offbox.viewer.picture;

/** A node that shows a canvas, and can draw the same again as shapes and text. */
public interface Drawing {
    void drawOn(SvgSurface svg);
}
