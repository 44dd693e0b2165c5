package offbox.viewer.widgets;

import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** The row of controls at the top of a pane: modes on the left, then {@link #spacer()}, then actions. */
public final class PaneToolbar extends HBox {
    public PaneToolbar(Node... items) {
        super(items);
        getStyleClass().add("pane-toolbar");
        setFillHeight(false);
        setMinWidth(0);
    }

    public static Region spacer() {
        Region spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }
}
