package offbox.viewer.widgets;

import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Skin;

/** Scrolls its content up and down. Every scroll pane of the window is one of these. */
public class Scroller extends ScrollPane {
    public Scroller() {
        setFitToWidth(true);
    }

    public Scroller(Node content) {
        this();
        setContent(content);
        setHbarPolicy(ScrollBarPolicy.NEVER);
    }
    /** JavaFX keeps a picture of the viewport, and holds on to it long after the pane has gone. */
    @Override
    protected Skin<?> createDefaultSkin() {
        Skin<?> skin = super.createDefaultSkin();
        getChildren().forEach(part -> part.setCache(false));
        return skin;
    }
}
