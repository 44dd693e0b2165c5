package offbox.viewer.compare;

import java.nio.file.Path;
import java.util.List;
import offbox.analysis.diff.runs.Run;
import offbox.load.input.LoadOptions;
import offbox.viewer.state.RecordingState;

/**
 * One side of a comparison in the window.
 *
 * @param recording has the side's filters and symbol sources. Of many runs it is the first
 * @param files the runs; none if the side is one recording
 * @param place that recording, or the folder of the runs
 */
record ComparedSide(RecordingState recording, List<Path> files, Path place, String name) {
    boolean hasManyRuns() {
        return !files.isEmpty();
    }

    List<Run> runs() {
        Run first = Run.of(recording.source().file(), recording.analyzer());
        LoadOptions options = recording.source().options();
        return hasManyRuns()
                ? files.stream()
                        .map(file -> file.equals(first.file()) ? first : Run.of(file, options))
                        .toList()
                : List.of(first);
    }
}
