package offbox.viewer.timeline;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** A track for each thread or CPU, above all other panes. */
public final class TimelinePane extends RecordingPane {
    public TimelinePane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.ACTIVITY, "Nothing to show", ""));
    }
}
