package offbox.viewer.compare;

import javafx.scene.Node;
import javafx.scene.layout.Region;

/** Two nodes of exactly the same width, with a line between them, so that the rows of a comparison line up. */
final class EqualHalves extends Region {
    private final Region line = new Region();

    EqualHalves(Node left, Node right) {
        line.getStyleClass().add("rule");
        set(left, right);
        setMinSize(0, 0);
    }

    void set(Node left, Node right) {
        getChildren().setAll(left, line, right);
    }

    @Override
    protected void layoutChildren() {
        double half = Math.floor((getWidth() - 1) / 2);
        getChildren().get(0).resizeRelocate(0, 0, half, getHeight());
        line.resizeRelocate(half, 0, 1, getHeight());
        getChildren().get(2).resizeRelocate(half + 1, 0, half, getHeight());
    }
}
