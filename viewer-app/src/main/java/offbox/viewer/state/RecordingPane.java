package offbox.viewer.state;

import java.util.ArrayList;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.BorderPane;
import javafx.scene.shape.Rectangle;
import offbox.viewer.jobs.BackgroundWork;

/**
 * One view of a recording. It is made when it is first shown, is in the scene only while it is shown, and lives as long
 * as its state, so its listeners on that state need no removal.
 */
public abstract class RecordingPane extends BorderPane {
    protected final RecordingState state;
    private final List<Update> updates = new ArrayList<>();
    private boolean scheduled;

    protected RecordingPane(RecordingState state) {
        this.state = state;
        setMinSize(0, 0);
        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(widthProperty());
        clip.heightProperty().bind(heightProperty());
        setClip(clip);
        sceneProperty().addListener((property, old, scene) -> schedule());
    }

    /** Frees what the garbage collector cannot, such as a child process. */
    public void close() {}

    /**
     * Runs {@code action} when the pane is first shown and after each change of a cause. Changes that come together run
     * it once, and while the pane is hidden it waits. Actions run in the order in which they were given.
     */
    protected final void whenChanged(Runnable action, ObservableValue<?>... causes) {
        Update update = new Update(action);
        updates.add(update);
        for (ObservableValue<?> cause : causes) {
            cause.addListener((property, old, value) -> {
                update.due = true;
                schedule();
            });
        }
        schedule();
    }

    private void schedule() {
        if (!scheduled && getScene() != null) {
            scheduled = true;
            BackgroundWork.later(this::runUpdates);
        }
    }

    private void runUpdates() {
        scheduled = false;
        for (Update update : List.copyOf(updates)) {
            if (update.due && getScene() != null) {
                update.due = false;
                update.action.run();
            }
        }
    }

    private static final class Update {
        private final Runnable action;
        private boolean due = true;

        Update(Runnable action) {
            this.action = action;
        }
    }
}
