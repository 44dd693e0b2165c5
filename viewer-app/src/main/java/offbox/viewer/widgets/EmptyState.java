package offbox.viewer.widgets;

import javafx.geometry.Insets;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import offbox.viewer.theme.Spacing;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Stands in for a pane that has nothing to show: says why, and what would fill it. */
public final class EmptyState extends VBox {
    private final HBox actions = new HBox(Spacing.S);

    public EmptyState(Ikon icon, String title, String reason) {
        super(new FontIcon(icon), Labels.wrapping(title, "heading"), Labels.wrapping(reason, "muted"));
        getStyleClass().add("empty-state");

        setMinSize(0, 0);
        // In a low pane the words matter more than the icon.
        heightProperty()
                .addListener(
                        (property, old, height) -> Labels.show(getChildren().get(0), getHeight() > 170));
    }

    /** Adds the command that would record what is missing. */
    public EmptyState command(String command) {
        return add(new CommandLineBox(command));
    }

    public EmptyState action(String text, Runnable action) {
        actions.getChildren().add(Buttons.text(text, null, action));
        return actions.getParent() == null ? add(actions) : this;
    }

    private EmptyState add(Region node) {
        node.setMaxWidth(USE_PREF_SIZE);
        VBox.setMargin(node, new Insets(Spacing.XS, 0, 0, 0));
        getChildren().add(node);
        return this;
    }
}
