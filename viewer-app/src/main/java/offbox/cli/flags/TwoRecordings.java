package offbox.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.Comparer;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.runs.Run;
import offbox.analysis.diff.runs.RunFiles;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.query.Flaws;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;

/** The options of a comparison, and the way from two files to its result. */
public final class TwoRecordings {
    private final Option normalize;
    private final Option beforeTime;
    private final Option afterTime;
    private final SymbolFlags beforeSymbols;
    private final SymbolFlags afterSymbols;

    /** @param symbols the plain flags, which serve both sides */
    public TwoRecordings(Options options, SymbolFlags symbols) {
        normalize = options.choice(
                "--normalize",
                Normalization.values(),
                "What a comparison takes out: what moved all functions alike (the default), nothing, or the total.");
        beforeTime = options.text("--before-time", "FROM,TO", "As --time, for the recording before alone.");
        afterTime = options.text("--after-time", "FROM,TO", "As --time, for the recording after alone.");
        beforeSymbols = symbols.side(options, "before");
        afterSymbols = symbols.side(options, "after");
    }

    /** The files that an output must not replace. */
    public List<Path> inputs(Path before, Path after) {
        List<Path> inputs = new ArrayList<>();
        RunFiles.of(before).forEach(run -> inputs.addAll(beforeSymbols.inputs(run)));
        RunFiles.of(after).forEach(run -> inputs.addAll(afterSymbols.inputs(run)));
        return inputs;
    }

    /** Compares two files, or folders of runs, and reports their diagnostics and the comparison's notes. */
    public Comparison compare(Terminal terminal, Path beforeFile, Path afterFile, Query query) {
        if (!query.shape().split().isNone()) {
            throw new UsageException(
                    "A comparison merges all threads, so --split does not apply; select some with --comm.");
        }
        Query beforeQuery = beforeTime.isSet() ? query.withTime(QueryFlags.timeRange(beforeTime)) : query;
        Query afterQuery = afterTime.isSet() ? query.withTime(QueryFlags.timeRange(afterTime)) : query;
        LoadOptions beforeOptions = beforeSymbols.loadOptions(terminal, RecordingArgument.detailFor(query));
        LoadOptions afterOptions = afterSymbols.loadOptions(terminal, RecordingArgument.detailFor(query));
        Comparer comparer = RunFiles.isFolderOfRuns(beforeFile) || RunFiles.isFolderOfRuns(afterFile)
                ? new Comparer(
                        runs(beforeFile, beforeOptions), runs(afterFile, afterOptions), false, terminal.progress())
                : ofFiles(terminal, beforeFile, beforeOptions, afterFile, afterOptions);
        Comparison comparison = comparer.compare(beforeQuery, afterQuery, normalize.choice(Normalization.AUTO));
        terminal.report(comparison.notes());
        return comparison;
    }

    private static List<Run> runs(Path side, LoadOptions options) {
        List<Run> runs = new ArrayList<>();
        for (Path file : RunFiles.of(side)) {
            runs.add(new Run(
                    RunFiles.nameOf(file), () -> new Analyzer(ProfileLoader.load(file, options, Progress.NONE))));
        }
        return runs;
    }

    /** Loads both at once. */
    private static Comparer ofFiles(
            Terminal terminal, Path beforeFile, LoadOptions beforeOptions, Path afterFile, LoadOptions afterOptions) {
        Profile before;
        Profile after;
        if (beforeFile.equals(afterFile) && beforeOptions.equals(afterOptions)) {
            before = terminal.load(beforeFile, beforeOptions);
            after = before;
        } else if (beforeFile.equals(afterFile) && beforeFile.toString().equals("-")) {
            throw new UsageException("Standard input cannot be read twice; give both sides the same symbol options.");
        } else {
            FutureTask<Profile> afterLoad =
                    new FutureTask<>(() -> ProfileLoader.load(afterFile, afterOptions, Progress.NONE));
            Thread thread = new Thread(afterLoad, "offbox-load-after");
            thread.setDaemon(true);
            thread.start();
            before = ProfileLoader.load(beforeFile, beforeOptions, terminal.progress());
            terminal.progress().report("Loading the second recording", Progress.UNKNOWN);
            after = await(afterLoad);
            report(terminal, Side.BEFORE, before);
            report(terminal, Side.AFTER, after);
        }
        return new Comparer(new Analyzer(before), new Analyzer(after));
    }

    private static void report(Terminal terminal, Side side, Profile profile) {
        for (Diagnostic one : Flaws.of(profile)) {
            terminal.report(List.of(side.attribute(one)));
        }
    }

    private static Profile await(FutureTask<Profile> load) {
        try {
            return load.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException("Loading was interrupted.", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
