package offbox.viewer.widgets;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import offbox.viewer.theme.Fonts;

/** Labels in the roles of offbox.css: heading, strong, section-title, muted, small-text, mono, badge. */
public final class Labels {
    private Labels() {}

    public static Label of(String text, String... styleClasses) {
        Label label = new Label(List.of(styleClasses).contains("mono") ? text : Fonts.withoutLigature(text));
        label.getStyleClass().addAll(styleClasses);
        return label;
    }

    /** A label that takes as many lines as it needs. */
    public static Label wrapping(String text, String... styleClasses) {
        Label label = of(text, styleClasses);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** A label that is never shortened. */
    public static Label whole(String text, String... styleClasses) {
        Label label = of(text, styleClasses);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    /** Hides a node so that it takes no room. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }
}
