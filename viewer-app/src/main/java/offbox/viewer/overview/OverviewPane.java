package offbox.viewer.overview;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** What was recorded, and where its cost is. */
public final class OverviewPane extends RecordingPane {
    public OverviewPane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.INFO, "Nothing to show", ""));
    }
}
