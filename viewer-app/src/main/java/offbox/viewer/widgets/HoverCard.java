package offbox.viewer.widgets;

import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import offbox.viewer.jobs.BackgroundWork;

/** A card that follows the pointer over a canvas. It lies in the scene, so moving it moves no window. */
public final class HoverCard {
    private static final double DISTANCE = 16;
    private static final int LONGEST_TITLE = 400;

    private final Node owner;
    private final VBox card = new VBox();

    /** The card hides by itself when the pointer leaves {@code owner}. */
    public HoverCard(Node owner) {
        this.owner = owner;
        card.getStyleClass().add("hover-card");
        card.setManaged(false);
        card.setMouseTransparent(true);
        owner.addEventHandler(MouseEvent.MOUSE_EXITED, event -> hide());
        owner.sceneProperty().addListener((property, old, scene) -> BackgroundWork.later(this::hide));
    }

    /** Call this when the thing under the pointer changes, and {@link #showAt} on every move. */
    public void setContent(String title, Node... details) {
        String shown = title.length() > LONGEST_TITLE ? title.substring(0, LONGEST_TITLE) + "…" : title;
        card.getChildren().setAll(Labels.wrapping(shown, "strong"));
        card.getChildren().addAll(details);
    }

    /** Shows the card beside a point in the owner's coordinates. */
    public void showAt(double x, double y) {
        Scene scene = owner.getScene();
        if (scene == null || !(scene.getRoot() instanceof Pane root)) {
            return;
        }
        if (card.getParent() == null) {
            root.getChildren().add(card);
        }
        card.applyCss();
        double width = Math.ceil(Math.min(card.prefWidth(-1), card.getMaxWidth()));
        double height = Math.ceil(card.prefHeight(width));
        Point2D pointer = owner.localToScene(x, y);
        card.resizeRelocate(
                beside(pointer.getX(), width, scene.getWidth()),
                beside(pointer.getY(), height, scene.getHeight()),
                width,
                height);
    }

    public void hide() {
        if (card.getParent() instanceof Pane root) {
            root.getChildren().remove(card);
        }
    }

    private static double beside(double pointer, double size, double room) {
        boolean fitsAfter = pointer + DISTANCE + size <= room;
        return Math.round(fitsAfter ? pointer + DISTANCE : Math.max(0, pointer - DISTANCE - size));
    }
}
