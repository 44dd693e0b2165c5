package offbox.viewer.state;

import javafx.scene.Node;

/** What one tab of the window holds: a recording, a comparison, the Record page or the start page. */
public interface Page {
    String title();

    Node node();

    /** Stops whatever the page has started. It is not shown again. */
    default void close() {}

    /** For File > Reload. */
    default void reload() {}

    /** For Edit > Search. */
    default void focusSearch() {}

    /** For --view, with that option's value. */
    default void show(String viewName) {}
}
