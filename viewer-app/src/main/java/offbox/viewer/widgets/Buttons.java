package offbox.viewer.widgets;

import javafx.beans.property.BooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Buttons and menu items in the window's style. Whatever shows only an icon gets a tooltip and an accessible name. */
public final class Buttons {
    private Buttons() {}

    public static Button icon(Ikon icon, String name, Runnable action) {
        Button button = iconOnly(new Button(), icon, name);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static ToggleButton toggle(Ikon icon, String name, BooleanProperty selected) {
        ToggleButton button = iconOnly(new ToggleButton(), icon, name);
        button.selectedProperty().bindBidirectional(selected);
        return button;
    }

    public static MenuButton menu(Ikon icon, String name, MenuItem... items) {
        return iconOnly(new MenuButton(null, null, items), icon, name);
    }

    /** A button with a border. Add the style class "accent" to the one that the user most likely wants. */
    public static Button text(String text, @Nullable Ikon icon, Runnable action) {
        Button button = new Button(text, icon == null ? null : new FontIcon(icon));
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    /** A button without a border, for toolbars. */
    public static Button quiet(String text, @Nullable Ikon icon, Runnable action) {
        Button button = text(text, icon, action);
        button.getStyleClass().add("quiet");
        return button;
    }

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(event -> action.run());
        return link;
    }

    public static MenuItem item(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static CheckMenuItem check(String text, BooleanProperty selected) {
        CheckMenuItem item = new CheckMenuItem(text);
        item.setMnemonicParsing(false);
        item.selectedProperty().bindBidirectional(selected);
        return item;
    }

    /** Gives a node a tooltip and an accessible name. The tooltip, a window of its own, is made on first hover. */
    public static <T extends Node> T named(T node, String name) {
        node.setAccessibleText(name);
        node.addEventHandler(MouseEvent.MOUSE_ENTERED, event -> {
            Tooltip tooltip = (Tooltip) node.getProperties().computeIfAbsent(Tooltip.class, key -> install(node));
            tooltip.setText(node.getAccessibleText());
        });
        return node;
    }

    private static Tooltip install(Node node) {
        Tooltip tooltip = new Tooltip();
        tooltip.setShowDelay(Duration.millis(400));
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(520);
        Tooltip.install(node, tooltip);
        return tooltip;
    }

    private static <T extends Labeled> T iconOnly(T button, Ikon icon, String name) {
        button.setGraphic(new FontIcon(icon));
        button.getStyleClass().addAll("quiet", "icon-only");
        return named(button, name);
    }
}
