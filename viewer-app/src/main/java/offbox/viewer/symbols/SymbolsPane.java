package offbox.viewer.symbols;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** Each binary, where it was found, and where else to look. */
public final class SymbolsPane extends RecordingPane {
    public SymbolsPane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.PACKAGE, "Nothing to show", ""));
    }
}
