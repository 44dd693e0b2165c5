package offbox.viewer.source;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** Source and assembly of the selected function, with their costs. */
public final class SourcePane extends RecordingPane {
    public SourcePane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.CODE, "Nothing to show", ""));
    }
}
