package offbox.analysis.diff.runs;

import java.nio.file.Path;
import java.util.function.Supplier;
import offbox.analysis.Analyzer;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;

/**
 * One of the runs of a side.
 *
 * @param loader reads it each time that it is asked, so that nothing need hold all runs at once
 */
public record Run(Path file, String name, Supplier<Analyzer> loader) {
    /** A run that is read from its file whenever it is needed. */
    public static Run of(Path file, LoadOptions options) {
        return new Run(
                file, RunFiles.nameOf(file), () -> new Analyzer(ProfileLoader.load(file, options, Progress.NONE)));
    }

    /** A run that is in memory already. */
    public static Run of(Path file, Analyzer loaded) {
        return new Run(file, RunFiles.nameOf(file), () -> loaded);
    }
}
