package offbox.viewer.widgets;

import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.shape.Rectangle;

/** Use this for every split pane: unclipped, the theme's long handle makes one swallow the clicks on its neighbours. */
public final class Halves extends SplitPane {
    public Halves(Node first, Node second) {
        super(first, second);
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
    }
}
