package offbox.viewer.syscalls;

import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.EmptyState;
import org.kordamp.ikonli.feather.Feather;

/** System calls: their statistics, durations and stacks. */
public final class SyscallsPane extends RecordingPane {
    public SyscallsPane(RecordingState state) {
        super(state);
        setCenter(new EmptyState(Feather.CLOCK, "Nothing to show", ""));
    }
}
