package offbox.viewer.widgets;

import java.util.Map;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import javafx.stage.PopupWindow;
import javafx.util.Duration;
import offbox.viewer.theme.Fonts;
import org.controlsfx.control.Notifications;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Short messages in the corner of a node's window, which go away by themselves. */
public final class Notices {
    private static final double WIDEST = 440;

    private Notices() {}

    public static void done(Node owner, String message) {
        show(owner, message, Feather.CHECK_CIRCLE, "success", Duration.seconds(3));
    }

    public static void problem(Node owner, String message) {
        show(owner, message, Feather.ALERT_TRIANGLE, "warning", Duration.seconds(12));
    }

    /** Puts text on the clipboard and says so. */
    public static void copy(Node owner, String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
        done(owner, "Copied to the clipboard");
    }

    /** Sends a scene's messages elsewhere. */
    public static void redirect(Scene scene, Listener listener) {
        scene.getProperties().put(Listener.class, listener);
    }

    public interface Listener {
        void notice(String message);
    }

    private static void show(Node owner, String message, Ikon icon, String tone, Duration time) {
        Scene scene = owner.getScene();
        if (scene == null) {
            return;
        }
        while (scene.getWindow() instanceof PopupWindow popup && popup.getOwnerWindow() != null) {
            scene = popup.getOwnerWindow().getScene();
        }
        if (scene.getProperties().get(Listener.class) instanceof Listener listener) {
            listener.notice(message);
            return;
        }
        FontIcon mark = new FontIcon(icon);
        mark.getStyleClass().add(tone);
        Label text = new Label(Fonts.withoutLigature(message)) {
            /** The pop-up asks for a height without giving a width, so the text would count as one line. */
            @Override
            protected double computePrefHeight(double width) {
                return super.computePrefHeight(WIDEST);
            }
        };
        text.setWrapText(true);
        text.setMinHeight(Region.USE_PREF_SIZE);
        text.setGraphic(mark);
        text.setMaxWidth(WIDEST);
        Notifications.create()
                .owner(scene.getWindow())
                .position(Pos.BOTTOM_RIGHT)
                .graphic(text)
                .hideCloseButton()
                .hideAfter(time)
                .show();
    }
}
