import javafx.application.Platform;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.paint.Color;
import javafx.stage.Stage;

/** The yardstick of measure.py: a window with no control and no text, filled with the colour that it waits for. */
public final class EmptyWindow {
    private EmptyWindow() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(new Group(), 1280, 720, Color.web(arguments[0])));
            stage.show();
        });
    }
}
