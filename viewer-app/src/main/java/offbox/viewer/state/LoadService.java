package offbox.viewer.state;

import java.util.concurrent.ExecutionException;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.concurrent.Service;
import javafx.concurrent.Task;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.diagnostics.Failures;
import offbox.profile.RecordingInfo;
import offbox.viewer.jobs.BackgroundWork;
import org.jspecify.annotations.Nullable;

/**
 * Loads one recording in the background, and again whenever its state asks for other symbol sources. The service's
 * message and progress follow the load, and {@link #cancel} calls it off.
 */
public final class LoadService extends Service<Boolean> {
    private static final long POLL_MILLISECONDS = 50;

    private final ReadOnlyObjectWrapper<@Nullable RecordingState> recording = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<@Nullable RecordingInfo> header = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper problem = new ReadOnlyStringWrapper("");
    private final Query firstQuery;
    private RecordingSource source;
    private @Nullable Load started;

    /**
     * Follows a load that has started.
     *
     * @param firstQuery the query with which the recording opens
     */
    public LoadService(Load load, Query firstQuery) {
        this.source = load.source();
        this.started = load;
        this.firstQuery = firstQuery;
        setExecutor(BackgroundWork::execute);
        Analyzer ready = load.ready();
        if (ready != null) {
            // The window's first frame then has the panes, and not a progress bar.
            show(ready);
        }
        start();
    }

    public RecordingSource source() {
        return source;
    }

    /** Null until the first profile, which may be partial, has come. From then on it stays the same. */
    public ReadOnlyObjectProperty<@Nullable RecordingState> recordingProperty() {
        return recording.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<@Nullable RecordingInfo> headerProperty() {
        return header.getReadOnlyProperty();
    }

    /** Why the last load failed, in the user's words, or "". */
    public ReadOnlyStringProperty problemProperty() {
        return problem.getReadOnlyProperty();
    }

    /** Reads the file again. The view stays as it is until the new profile is whole. */
    public void reload() {
        if (source.isStandardInput()) {
            problem.set("");
            problem.set("Standard input cannot be read twice. Save the recording to a file and open that.");
        } else {
            restart();
        }
    }

    @Override
    protected Task<Boolean> createTask() {
        Load load = started != null ? started : Load.start(source, recording.get() == null);
        started = null;
        problem.set("");
        return new Follower(load);
    }

    @Override
    protected void failed() {
        problem.set(Failures.explain(getException()));
    }

    private void show(Analyzer profile) {
        RecordingState state = recording.get();
        if (state != null) {
            if (!state.analyzer().equals(profile)) {
                state.replaceProfile(profile);
            }
            return;
        }
        state = new RecordingState(source, profile);
        state.startWith(firstQuery);
        state.loadingProperty().bind(runningProperty());
        state.onResolveRequest(changed -> {
            source = changed;
            reload();
        });
        recording.set(state);
    }

    private final class Follower extends Task<Boolean> {
        private final Load load;

        Follower(Load load) {
            this.load = load;
        }

        @Override
        protected Boolean call() throws InterruptedException, ExecutionException {
            while (true) {
                Analyzer whole = load.await(POLL_MILLISECONDS);
                Analyzer newest = whole != null ? whole : load.takePartial();
                if (whole == null) {
                    updateMessage(load.stage());
                    updateProgress(load.fraction(), 1);
                }
                BackgroundWork.later(() -> deliver(newest));
                if (whole != null) {
                    return true;
                }
            }
        }

        @Override
        public boolean cancel(boolean interrupt) {
            load.cancel();
            return super.cancel(interrupt);
        }

        private void deliver(@Nullable Analyzer profile) {
            if (!load.isCancelled()) {
                header.set(load.knownHeader());
                if (profile != null) {
                    show(profile);
                }
            }
        }
    }
}
