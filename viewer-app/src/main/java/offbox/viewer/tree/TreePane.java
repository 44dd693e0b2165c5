package offbox.viewer.tree;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** The call tree, top-down and bottom-up. */
public final class TreePane extends RecordingPane {
    public TreePane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.LIST, "Nothing to show", ""));
    }
}
