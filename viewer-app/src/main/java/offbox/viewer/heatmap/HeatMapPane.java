package offbox.viewer.heatmap;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** Seconds across and fractions of a second down. */
public final class HeatMapPane extends RecordingPane {
    public HeatMapPane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.GRID, "Nothing to show", ""));
    }
}
