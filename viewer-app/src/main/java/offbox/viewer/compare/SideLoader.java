package offbox.viewer.compare;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.concurrent.Worker;
import offbox.analysis.diff.runs.RunFiles;
import offbox.analysis.query.Query;
import offbox.diagnostics.InputException;
import offbox.viewer.state.Load;
import offbox.viewer.state.LoadService;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Workbench;
import org.jspecify.annotations.Nullable;

/** Loads the recording of one side. Of many runs it loads the first that can be read, which stands for the others. */
final class SideLoader {
    /** None if the side is one recording. */
    final List<Path> runs;

    final Path place;
    private final Query query;
    private final Runnable onChange;
    private LoadService service;
    private int leading;

    /** Follows a load that has started; if its file is a folder of runs, it takes those instead. */
    static SideLoader of(Load load, Query query, Runnable onChange) {
        Path file = load.source().file();
        try {
            if (RunFiles.isFolderOfRuns(file)) {
                List<Path> runs = RunFiles.of(file);
                load.cancel();
                return new SideLoader(Load.start(at(runs.get(0), load.source())), runs, file, query, onChange);
            }
        } catch (InputException toldByTheLoad) {
            // The load of the folder itself fails, and the page says so.
        }
        return new SideLoader(load, List.of(), file, query, onChange);
    }

    /** Of one file, or of several runs. */
    static SideLoader of(Workbench workbench, List<Path> files, Query query, Runnable onChange) {
        List<Path> runs = RunFiles.inOrder(files);
        Load first = Load.start(workbench.sourceOf(runs.get(0)));
        return runs.size() == 1
                ? of(first, query, onChange)
                : new SideLoader(
                        first,
                        runs,
                        Objects.requireNonNull(runs.get(0).toAbsolutePath().getParent()),
                        query,
                        onChange);
    }

    private SideLoader(Load first, List<Path> runs, Path place, Query query, Runnable onChange) {
        this.runs = runs;
        this.place = place;
        this.query = query;
        this.onChange = onChange;
        service = follow(first);
    }

    LoadService service() {
        return service;
    }

    /** Null until it is whole: what the slower load has not reached yet would show as a change. */
    @Nullable
    ComparedSide loaded(String name) {
        RecordingState recording = service.getState() == Worker.State.SUCCEEDED
                ? service.recordingProperty().get()
                : null;
        return recording == null ? null : new ComparedSide(recording, runs, place, name);
    }

    private LoadService follow(Load load) {
        LoadService started = new LoadService(load, query);
        started.stateProperty().addListener((property, old, phase) -> {
            if (phase == Worker.State.FAILED
                    && started.recordingProperty().get() == null
                    && leading + 1 < runs.size()) {
                service = follow(Load.start(at(runs.get(++leading), load.source())));
            }
            onChange.run();
        });
        started.problemProperty().addListener((property, old, problem) -> onChange.run());
        return started;
    }

    private static RecordingSource at(Path file, RecordingSource like) {
        return new RecordingSource(file, like.options(), like.sourceFolders());
    }
}
