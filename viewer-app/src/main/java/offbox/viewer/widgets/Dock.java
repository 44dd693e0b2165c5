package offbox.viewer.widgets;

import java.util.Objects;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * A main node and another at one of its sides, parted by a line that can be dragged. The docked node keeps its size when
 * the whole is resized.
 */
public final class Dock extends Region {
    private static final double GRIP = 7;
    private static final double SMALLEST = 40;
    private static final double LARGEST_SHARE = 0.8;
    private static final double LARGEST_UNASKED_SHARE = 0.36;
    private static final double KEY_STEP = 16;

    private final Node main;
    private final Side side;
    private final DoubleProperty size;
    private final Region grip = new Region();
    private @Nullable Node docked;

    /** The docked node's size is in pixels, or a share of the whole if it is below 1, or NaN for what it prefers. */
    public Dock(Node main, Side side, double size) {
        this.main = main;
        this.side = side;
        this.size = new SimpleDoubleProperty(size);
        this.size.addListener((property, old, changed) -> requestLayout());
        grip.getStyleClass().addAll("dock-grip", side.isHorizontal() ? "across" : "upright");
        grip.setAccessibleText("Resize with the arrow keys");
        grip.setFocusTraversable(true);
        grip.setOnMouseDragged(this::drag);
        grip.setOnKeyPressed(this::nudge);
        getChildren().add(main);
        setMinSize(0, 0);
    }

    public DoubleProperty sizeProperty() {
        return size;
    }

    /** Null takes the docked node out of the scene. */
    public void dock(@Nullable Node node) {
        if (!Objects.equals(node, docked)) {
            getChildren().remove(1, getChildren().size());
            docked = node;
            if (node != null) {
                getChildren().addAll(node, grip);
            }
        }
    }

    @Override
    protected double computePrefWidth(double height) {
        return 0;
    }

    @Override
    protected double computePrefHeight(double width) {
        return 0;
    }

    @Override
    protected void layoutChildren() {
        if (docked == null) {
            place(main, 0, length());
            return;
        }
        double taken = Math.rint(pixels());
        double line = leads() ? taken : length() - taken - 1;
        place(leads() ? docked : main, 0, line);
        place(leads() ? main : docked, line + 1, length() - line - 1);
        place(grip, line - Math.floor(GRIP / 2), GRIP);
    }

    private void place(Node node, double start, double length) {
        if (side.isHorizontal()) {
            node.resizeRelocate(0, start, getWidth(), length);
        } else {
            node.resizeRelocate(start, 0, length, getHeight());
        }
    }

    private void drag(MouseEvent event) {
        Point2D pointer = sceneToLocal(event.getSceneX(), event.getSceneY());
        double position = side.isHorizontal() ? pointer.getY() : pointer.getX();
        resizeDocked(leads() ? position : length() - position);
    }

    private void nudge(KeyEvent key) {
        if (key.getCode().isArrowKey()) {
            boolean forwards = key.getCode() == KeyCode.DOWN || key.getCode() == KeyCode.RIGHT;
            resizeDocked(pixels() + (forwards == leads() ? KEY_STEP : -KEY_STEP));
            key.consume();
        }
    }

    private void resizeDocked(double pixels) {
        size.set(size.get() < 1 ? clamp(pixels) / length() : clamp(pixels));
    }

    private double pixels() {
        if (Double.isNaN(size.get()) && docked != null) {
            double preferred = side.isHorizontal() ? docked.prefHeight(getWidth()) : docked.prefWidth(getHeight());
            return Math.min(preferred, LARGEST_UNASKED_SHARE * length());
        }
        return clamp(size.get() < 1 ? size.get() * length() : size.get());
    }

    private double clamp(double pixels) {
        return Math.min(LARGEST_SHARE * length(), Math.max(SMALLEST, pixels));
    }

    private boolean leads() {
        return side == Side.TOP || side == Side.LEFT;
    }

    private double length() {
        return side.isHorizontal() ? getHeight() : getWidth();
    }
}
