package offbox.bench;

import java.util.Comparator;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.PickResult;
import javafx.scene.input.ScrollEvent;

/** Sends a pane's largest canvas the events of a mouse. Places are shares of its width and height. */
final class Pointer {
    private final Node canvas;

    Pointer(Node pane) {
        canvas = pane.lookupAll("*").stream()
                .filter(Canvas.class::isInstance)
                .max(Comparator.comparingDouble(node -> node.getLayoutBounds().getWidth()
                        * node.getLayoutBounds().getHeight()))
                .orElseThrow();
    }

    void move(double x, double y) {
        fire(MouseEvent.MOUSE_MOVED, x, y);
    }

    void leave() {
        fire(MouseEvent.MOUSE_EXITED, 0, 0);
        for (Node parent = canvas.getParent(); parent != null; parent = parent.getParent()) {
            parent.fireEvent(event(MouseEvent.MOUSE_EXITED, 0, 0));
        }
    }

    /** With Ctrl and Command, which zooms, or without. */
    void wheel(double x, double y, double pixels, boolean zoom) {
        Point2D at = inScene(x, y);
        canvas.fireEvent(new ScrollEvent(
                ScrollEvent.SCROLL,
                at.getX(),
                at.getY(),
                at.getX(),
                at.getY(),
                false,
                zoom,
                false,
                zoom,
                false,
                false,
                0,
                pixels,
                0,
                pixels,
                ScrollEvent.HorizontalTextScrollUnits.NONE,
                0,
                ScrollEvent.VerticalTextScrollUnits.NONE,
                0,
                0,
                new PickResult(canvas, at.getX(), at.getY())));
    }

    private void fire(EventType<MouseEvent> type, double x, double y) {
        canvas.fireEvent(event(type, x, y));
    }

    private MouseEvent event(EventType<MouseEvent> type, double x, double y) {
        Point2D at = inScene(x, y);
        return new MouseEvent(
                type,
                at.getX(),
                at.getY(),
                at.getX(),
                at.getY(),
                MouseButton.NONE,
                0,
                false,
                false,
                false,
                false,
                false,
                false,
                false,
                true,
                false,
                true,
                new PickResult(canvas, at.getX(), at.getY()));
    }

    private Point2D inScene(double x, double y) {
        return canvas.localToScene(
                x * canvas.getLayoutBounds().getWidth(),
                y * canvas.getLayoutBounds().getHeight());
    }
}
