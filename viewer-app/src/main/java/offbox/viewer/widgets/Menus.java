package offbox.viewer.widgets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.input.ContextMenuEvent;

/** Context menus whose items depend on what is selected when they open. */
public final class Menus {
    private Menus() {}

    /** Answers a right click and the menu key. No menu opens if there are no items. */
    public static void onRequest(Node owner, Supplier<List<MenuItem>> items) {
        owner.addEventHandler(ContextMenuEvent.CONTEXT_MENU_REQUESTED, request -> {
            show(owner, items.get(), request.getScreenX(), request.getScreenY());
            request.consume();
        });
    }

    /** Items of which the one for the property's value is ticked. */
    public static <T> List<MenuItem> choice(ObjectProperty<T> value, List<T> options, Function<T, String> text) {
        List<MenuItem> items = new ArrayList<>();
        for (T option : options) {
            RadioMenuItem item = new RadioMenuItem(text.apply(option));
            Runnable tick = () -> item.setSelected(option.equals(value.get()));
            item.setOnAction(event -> {
                value.set(option);
                tick.run();
            });
            value.addListener((property, old, chosen) -> tick.run());
            tick.run();
            items.add(item);
        }
        return items;
    }

    /** An item of a menu that is made anew whenever its choice changes. */
    public static MenuItem radio(String text, boolean chosen, Runnable action) {
        RadioMenuItem item = new RadioMenuItem(text);
        item.setMnemonicParsing(false);
        item.setSelected(chosen);
        item.setOnAction(event -> {
            item.setSelected(true);
            action.run();
        });
        return item;
    }

    public static void show(Node owner, List<MenuItem> items, double screenX, double screenY) {
        if (!items.isEmpty()) {
            ContextMenu menu = new ContextMenu(items.toArray(MenuItem[]::new));
            // Owned by the window and not by the node, so that a click on the node closes it too.
            menu.show(owner.getScene().getWindow(), screenX, screenY);
        }
    }
}
