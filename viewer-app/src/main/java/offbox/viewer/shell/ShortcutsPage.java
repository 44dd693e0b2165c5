package offbox.viewer.shell;

import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.viewer.state.Page;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Scroller;

/** Help: what keys and the pointer do. The window's own shortcuts are read from the menus. */
final class ShortcutsPage implements Page {
    private final ScrollPane node;

    ShortcutsPage(List<Menu> menus) {
        Facts commands = new Facts();
        menus.forEach(menu -> addShortcuts(menu, commands));
        String modifier = KeyCombination.valueOf("Shortcut+C").getDisplayText().replaceFirst("\\+?C$", "");
        Facts flame = new Facts()
                .add("Click", "Select a function and zoom to it")
                .add(modifier + "+Click", "Select it without zooming")
                .add("Right click", "Focus, drop, merge, collapse, copy")
                .add("Arrow keys", "Select the caller, the widest callee or a neighbour")
                .add("Enter", "Zoom to the selection")
                .add("Backspace", "Zoom out by one frame")
                .add("Esc", "Show the whole graph")
                .add("Wheel, drag", "Scroll and pan")
                .add(modifier + "+Wheel, + and -", "Zoom in and out")
                .add("Shift+Left, Right", "Pan");
        Facts others = new Facts()
                .add("Enter", "In the search: select the next match")
                .add("Esc", "In the search: clear it")
                .add(modifier + "+C", "In a table: copy the selected rows")
                .add("Menu key", "Open the menu of the selection");
        Facts timeline = new Facts()
                .add("Drag", "Filter by time; drag an edge to adjust it")
                .add("Click", "Select the sample, call or wait")
                .add("Double click", "Zoom to the call or the time filter")
                .add(modifier + "+Wheel, + and -", "Zoom in and out")
                .add("Shift+Drag, Left, Right", "Pan")
                .add("0", "Show the whole recording")
                .add("Z", "Zoom to the time filter")
                .add("F", "Filter to what is in view")
                .add("Esc", "Remove the time filter")
                .add("Up, Down", "Choose a track")
                .add("Click a name, Enter", "Keep only this track")
                .add(modifier + "+Click, Space", "Keep this track too")
                .add("Delete", "Exclude this track")
                .add("U, P", "Fold or unfold it; pin it")
                .add("G, C", "Go to the selected wait's waker; to its cause");
        Facts chart = new Facts()
                .add("Double click", "Zoom to a box")
                .add("Drag, Arrow keys", "Pan and scroll")
                .add("Enter, Z", "Select in the middle; zoom to the selection");
        Facts heatMap =
                new Facts().add("Drag, Shift+Arrow keys", "Filter by time").add("Esc", "Remove the time filter");
        Facts source = new Facts()
                .add("/", "Find")
                .add("F3, Shift+F3", "Next and previous match")
                .add("H", "Go to the hottest line")
                .add("E", "Open the line in your editor")
                .add("Enter", "Follow a call or jump")
                .add("Backspace", "Go back");
        HBox columns = new HBox(
                Spacing.L,
                panel("Window", commands),
                new VBox(
                        Spacing.L,
                        panel("Flame graph", flame),
                        panel("Flame chart", chart),
                        panel("Search and tables", others),
                        panel("Heat map", heatMap)),
                new VBox(Spacing.L, panel("Timeline", timeline), panel("Source", source)));
        columns.setAlignment(Pos.TOP_CENTER);
        columns.setFillHeight(false);
        columns.setPadding(new Insets(Spacing.XL));
        node = new Scroller(columns);
    }

    @Override
    public String title() {
        return "Shortcuts";
    }

    @Override
    public Node node() {
        return node;
    }

    private static void addShortcuts(MenuItem item, Facts facts) {
        if (item instanceof Menu menu) {
            menu.getItems().forEach(child -> addShortcuts(child, facts));
        } else if (item.getAccelerator() != null) {
            facts.add(item.getAccelerator().getDisplayText(), item.getText().replace("…", ""));
        }
    }

    private static Node panel(String title, Facts facts) {
        VBox panel = new VBox(Labels.of(title, "heading"), facts);
        panel.getStyleClass().add("panel");
        return panel;
    }
}
