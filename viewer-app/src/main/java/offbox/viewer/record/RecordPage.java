package offbox.viewer.record;

import javafx.scene.Node;
import offbox.viewer.state.Page;
import offbox.viewer.state.Workbench;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** The tab that records a command or a process and opens the result. */
public final class RecordPage implements Page {
    private final Node node = new EmptyState(Feather.DISC, "Record", "");

    public RecordPage(Workbench workbench) {}

    @Override
    public String title() {
        return "Record";
    }

    @Override
    public Node node() {
        return node;
    }
}
