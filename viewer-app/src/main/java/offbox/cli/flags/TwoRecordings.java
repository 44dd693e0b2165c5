package offbox.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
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

/** The options of a comparison, and the way from two files, or folders of runs, to its result. */
public final class TwoRecordings {
    private final Option normalize;
    private final Option beforeTime;
    private final Option afterTime;
    private final SymbolFlags beforeSymbols;
    private final SymbolFlags afterSymbols;
    private final List<Option> own;

    /** A comparison, and the runs that it was made of. */
    public record Compared(Comparison comparison, List<Run> before, List<Run> after) {}

    /** @param symbols the plain flags, which serve both sides */
    public TwoRecordings(Options options, SymbolFlags symbols) {
        int first = options.declared.size();
        normalize = options.choice(
                "--normalize",
                Normalization.values(),
                "What a comparison takes out: what moved all functions alike (the default), nothing, or the total.");
        beforeTime = options.text("--before-time", "FROM,TO", "As --time, for the recording before alone.");
        afterTime = options.text("--after-time", "FROM,TO", "As --time, for the recording after alone.");
        beforeSymbols = symbols.side(options, "before");
        afterSymbols = symbols.side(options, "after");
        own = List.copyOf(options.declared.subList(first, options.declared.size()));
    }

    /** For a command that was given no --baseline: refuses the options of a comparison, and these. */
    public void refuse(Option... others) {
        for (Option option : Stream.concat(Stream.of(others), own.stream()).toList()) {
            if (option.isSet()) {
                throw new UsageException(option.name() + " needs --baseline.");
            }
        }
    }

    public SymbolFlags symbols(Side side) {
        return side.of(beforeSymbols, afterSymbols);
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
        return compare(terminal, beforeFile, afterFile, query, RecordingArgument.detailFor(query))
                .comparison();
    }

    public Compared compare(
            Terminal terminal, Path beforeFile, Path afterFile, Query query, LoadOptions.Detail detail) {
        if (!query.shape().split().isNone()) {
            throw new UsageException(
                    "A comparison merges all threads, so --split does not apply; select some with --comm.");
        }
        Query beforeQuery = beforeTime.isSet() ? query.withTime(QueryFlags.timeRange(beforeTime)) : query;
        Query afterQuery = afterTime.isSet() ? query.withTime(QueryFlags.timeRange(afterTime)) : query;
        LoadOptions beforeOptions = beforeSymbols.loadOptions(terminal, detail);
        LoadOptions afterOptions = afterSymbols.loadOptions(terminal, detail);
        List<Run> before;
        List<Run> after;
        Comparer comparer;
        if (RunFiles.isFolderOfRuns(beforeFile) || RunFiles.isFolderOfRuns(afterFile)) {
            before = RunFiles.of(beforeFile).stream()
                    .map(file -> Run.of(file, beforeOptions))
                    .toList();
            after = RunFiles.of(afterFile).stream()
                    .map(file -> Run.of(file, afterOptions))
                    .toList();
            comparer = new Comparer(before, after, false, terminal.progress());
        } else {
            List<Analyzer> both = loadBoth(terminal, beforeFile, beforeOptions, afterFile, afterOptions).stream()
                    .map(Analyzer::new)
                    .toList();
            before = List.of(Run.of(beforeFile, both.get(0)));
            after = List.of(Run.of(afterFile, both.get(1)));
            comparer = new Comparer(both.get(0), both.get(1));
        }
        Comparison comparison = comparer.compare(beforeQuery, afterQuery, normalize.choice(Normalization.AUTO));
        terminal.report(comparison.notes());
        return new Compared(comparison, before, after);
    }

    private static List<Profile> loadBoth(
            Terminal terminal, Path beforeFile, LoadOptions beforeOptions, Path afterFile, LoadOptions afterOptions) {
        if (beforeFile.equals(afterFile) && beforeOptions.equals(afterOptions)) {
            return Collections.nCopies(2, terminal.load(beforeFile, beforeOptions));
        }
        if (beforeFile.equals(afterFile) && beforeFile.toString().equals("-")) {
            throw new UsageException("Standard input cannot be read twice; give both sides the same symbol options.");
        }
        FutureTask<Profile> afterLoad =
                new FutureTask<>(() -> ProfileLoader.load(afterFile, afterOptions, Progress.NONE));
        Thread thread = new Thread(afterLoad, "offbox-load-after");
        thread.setDaemon(true);
        thread.start();
        Profile before = ProfileLoader.load(beforeFile, beforeOptions, terminal.progress());
        terminal.progress().report("Loading the second recording", Progress.UNKNOWN);
        Profile after = await(afterLoad);
        report(terminal, Side.BEFORE, before);
        report(terminal, Side.AFTER, after);
        return List.of(before, after);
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
