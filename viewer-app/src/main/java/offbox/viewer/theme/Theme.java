package offbox.viewer.theme;

import java.util.Objects;
import javafx.application.Application;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;

/** Light or dark. Controls get it from stylesheets, painters from {@link #paletteOf}. */
public enum Theme {
    LIGHT("light.css"),
    DARK("dark.css");

    private final String stylesheet;

    Theme(String stylesheet) {
        this.stylesheet = stylesheet;
    }

    /** Call this before the first control is made, or JavaFX loads its own theme only to throw it away. */
    public void install() {
        String url = url(Theme.class, stylesheet);
        if (!url.equals(Application.getUserAgentStylesheet())) {
            Application.setUserAgentStylesheet(url);
        }
        Fonts.load();
    }

    public void applyTo(Scene scene) {
        install();
        String shared = url(Theme.class, "offbox.css");
        if (!scene.getStylesheets().contains(shared)) {
            scene.getStylesheets().add(shared);
        }
        paletteProperty(scene).set(this == DARK ? Palette.DARK : Palette.LIGHT);
    }

    /**
     * The palette of whichever scene the node is in. Keep the result in a field if you listen to it. It holds on to the
     * node only while the node is in the scene.
     */
    public static ObservableValue<Palette> paletteOf(Node node) {
        return node.sceneProperty().flatMap(Theme::paletteProperty).orElse(Palette.LIGHT);
    }

    /** Gives a pane its own stylesheet, which lies among the resources of {@code owner}'s package. */
    public static void addStylesheet(Parent pane, Class<?> owner, String name) {
        pane.getStylesheets().add(url(owner, name));
    }

    private static PaletteProperty paletteProperty(Scene scene) {
        return (PaletteProperty) scene.getProperties().computeIfAbsent(Theme.class, key -> new PaletteProperty());
    }

    private static String url(Class<?> owner, String name) {
        return Objects.requireNonNull(owner.getResource(name), name).toExternalForm();
    }

    private static final class PaletteProperty extends SimpleObjectProperty<Palette> {
        PaletteProperty() {
            super(Palette.LIGHT);
        }
    }
}
