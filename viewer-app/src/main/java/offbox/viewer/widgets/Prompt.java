package offbox.viewer.widgets;

import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.PopupWindow;
import offbox.viewer.theme.Spacing;

/** Asks for a line of text, in a card above the window's content. */
public final class Prompt extends StackPane {
    private static final double WIDTH = 480;

    private final TextField field;

    private Prompt(String title, String hint, String initial, String action, Consumer<String> onAnswer) {
        field = new TextField(initial);

        field.setAccessibleText(title);
        Runnable accept = () -> {
            close();
            onAnswer.accept(field.getText().strip());
        };

        Button ok = Buttons.text(action, null, accept);
        ok.getStyleClass().add("accent");
        ok.disableProperty().bind(field.textProperty().map(String::isBlank));
        field.setOnAction(event -> ok.fire());
        HBox buttons = new HBox(Spacing.S, PaneToolbar.spacer(), Buttons.text("Cancel", null, this::close), ok);
        VBox card =
                new VBox(Spacing.M, Labels.wrapping(title, "heading"), Labels.wrapping(hint, "muted"), field, buttons);
        card.getStyleClass().add("panel");
        card.setMaxSize(WIDTH, USE_PREF_SIZE);
        getChildren().add(card);
        getStyleClass().add("prompt");
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                close();
                key.consume();
            }
        });
    }

    /** The answer is never blank. Nothing is heard of a prompt that is cancelled. */
    public static void ask(
            Node owner, String title, String hint, String initial, String action, Consumer<String> onAnswer) {
        Scene scene = owner.getScene();
        while (scene.getWindow() instanceof PopupWindow popup) {
            scene = popup.getOwnerWindow().getScene();
            popup.hide();
        }
        Prompt prompt = new Prompt(title, hint, initial, action, onAnswer);
        ((Pane) scene.getRoot()).getChildren().add(prompt);
        prompt.applyCss();
        prompt.field.requestFocus();
    }

    private void close() {
        ((Pane) getParent()).getChildren().remove(this);
    }
}
