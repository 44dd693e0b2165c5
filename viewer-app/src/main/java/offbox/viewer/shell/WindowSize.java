package offbox.viewer.shell;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.value.ChangeListener;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import offbox.viewer.settings.Settings;

/** Gives the window the size that it had last or that was asked for. */
final class WindowSize {
    private static final String WIDTH = "window.width";
    private static final String HEIGHT = "window.height";
    private static final String MAXIMIZED = "window.maximized";
    private static final int LEAST_WIDTH = 980;
    private static final int LEAST_HEIGHT = 560;
    private static final int GTK_DEFAULT_WIDTH = 200;
    private static final Duration TIME_TO_OPEN = Duration.seconds(3);

    private WindowSize() {}

    /** A scene of the remembered size, which is remembered again when the stage closes. */
    static Scene rememberedScene(Stage stage, Parent root, Settings settings) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        double width = Math.max(LEAST_WIDTH, settings.number(WIDTH, Math.min(1600, screen.getWidth() * 0.92)));
        double height = Math.max(LEAST_HEIGHT, settings.number(HEIGHT, Math.min(960, screen.getHeight() * 0.9)));
        Scene scene = new Scene(
                root, Math.rint(Math.min(width, screen.getWidth())), Math.rint(Math.min(height, screen.getHeight())));
        stage.setMaximized(settings.flag(MAXIMIZED, false));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> {
            settings.set(MAXIMIZED, stage.isMaximized());
            if (!stage.isMaximized()) {
                settings.set(WIDTH, Math.round(scene.getWidth()));
                settings.set(HEIGHT, Math.round(scene.getHeight()));
            }
        });
        return scene;
    }

    /** The height of a scene, or the one that it will get back if it has just fallen as {@link #show} describes. */
    static double heightOf(Scene scene) {
        return scene.getWidth() <= GTK_DEFAULT_WIDTH && scene.getProperties().get(HEIGHT) instanceof Double wanted
                ? wanted
                : scene.getHeight();
    }

    /**
     * Shows the stage at its scene's size. Under some window managers JavaFX 21 lets a new window fall back to GTK's
     * default size, so that is undone. The least size comes afterwards, since it would disguise the fall.
     */
    static void show(Stage stage) {
        Scene scene = stage.getScene();
        double width = scene.getWidth();
        double height = scene.getHeight();
        scene.getProperties().put(HEIGHT, height);
        ChangeListener<Number> undoFall = (property, old, now) -> Platform.runLater(() -> {
            if (scene.getWidth() <= GTK_DEFAULT_WIDTH) {
                stage.sizeToScene();
            }
        });
        scene.widthProperty().addListener(undoFall);
        stage.show();
        PauseTransition opening = new PauseTransition(TIME_TO_OPEN);
        opening.setOnFinished(event -> {
            stage.setMinWidth(Math.min(LEAST_WIDTH, width));
            stage.setMinHeight(Math.min(LEAST_HEIGHT, height));
        });
        opening.play();
    }
}
