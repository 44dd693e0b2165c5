package offbox.viewer.functions;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** The flat table of functions, with callers and callees. */
public final class FunctionsPane extends RecordingPane {
    public FunctionsPane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.LIST, "Nothing to show", ""));
    }
}
