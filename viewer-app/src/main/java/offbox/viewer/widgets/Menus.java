package offbox.viewer.widgets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Cell;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** Context menus whose items depend on what is selected when they open. */
public final class Menus {
    private Menus() {}

    /** Answers a right click, the Menu key and Shift+F10. No menu opens if there are no items. */
    public static void onRequest(Node owner, Supplier<List<MenuItem>> items) {
        // JavaFX makes a request of those keys only on Windows, so they are answered as keys everywhere.
        owner.addEventHandler(ContextMenuEvent.CONTEXT_MENU_REQUESTED, request -> {
            if (!request.isKeyboardTrigger()) {
                show(owner, items.get(), request.getScreenX(), request.getScreenY());
            }
            request.consume();
        });
        owner.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.CONTEXT_MENU || (key.getCode() == KeyCode.F10 && key.isShiftDown())) {
                Bounds place = placeOfSelection(owner);
                show(owner, items.get(), place.getCenterX(), place.getCenterY());
                key.consume();
            }
        });
    }

    /** On the screen: the selected row or box if it is in sight, else the whole node. */
    private static Bounds placeOfSelection(Node owner) {
        Bounds whole = owner.localToScreen(owner.getLayoutBounds());
        return Stream.concat(
                        owner.lookupAll(".selection-outline").stream(),
                        owner.lookupAll(".indexed-cell").stream()
                                .filter(node -> node instanceof Cell<?> cell && cell.isSelected()))
                .filter(Node::isVisible)
                .map(node -> node.localToScreen(node.getLayoutBounds()))
                .filter(place -> whole.contains(place.getCenterX(), place.getCenterY()))
                .findFirst()
                .orElse(whole);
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
