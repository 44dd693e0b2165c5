package offbox.viewer.widgets;

import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;

/** Names and their values, in two columns. */
public final class Facts extends GridPane {
    private int rows;

    public Facts() {
        getStyleClass().add("facts");
    }

    public Facts add(String name, String value) {
        return add(name, Labels.wrapping(value));
    }

    public Facts add(String name, Node value) {
        Label label = Labels.whole(name, "muted");
        GridPane.setValignment(label, VPos.TOP);
        addRow(rows++, label, value);
        return this;
    }
}
