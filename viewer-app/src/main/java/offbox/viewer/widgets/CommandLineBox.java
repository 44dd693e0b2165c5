package offbox.viewer.widgets;

import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;

/** A shell command with a button that copies it. */
public final class CommandLineBox extends HBox {
    public CommandLineBox(String command) {
        Label text = Labels.wrapping(command, "mono");
        text.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(text, Priority.ALWAYS);
        getChildren().addAll(text, Buttons.icon(Feather.COPY, "Copy the command", () -> Notices.copy(this, command)));
        getStyleClass().add("command-line");
    }
}
