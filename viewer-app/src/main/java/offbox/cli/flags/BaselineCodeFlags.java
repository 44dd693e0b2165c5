package offbox.cli.flags;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.annotate.Annotator;
import offbox.annotate.AssemblySyntax;
import offbox.annotate.compare.CodeComparison;
import offbox.annotate.compare.MeanAnnotation;
import offbox.annotate.compare.SideAnnotator;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.InputException;
import offbox.export.Format;
import offbox.export.diff.CodeDiffRows;
import offbox.export.diff.CodeDiffText;
import offbox.load.input.LoadOptions;

/** The options with which annotate shows a function of two recordings, or folders of runs. */
public final class BaselineCodeFlags {
    private final Option baseline;
    private final Option beforeSources;
    private final Option afterSources;
    private final TwoRecordings recordings;
    private final RecordingArgument recording;

    public BaselineCodeFlags(Options options, RecordingArgument recording) {
        this.recording = recording;
        baseline = options.path(
                "--baseline", "FILE0", "Show this recording's costs, or those of a folder of runs, beside them.");
        beforeSources = options.path("--before-source", "DIR", "As --source, for the baseline alone.")
                .repeatable();
        afterSources = options.path("--after-source", "DIR", "As --source, for FILE alone.")
                .repeatable();
        recordings = new TwoRecordings(options, recording.symbols);
    }

    /** Without --baseline, it refuses the other options. */
    public boolean isAskedFor() {
        if (!baseline.isSet()) {
            recordings.refuse(beforeSources, afterSources);
        }
        return baseline.isSet();
    }

    /** The folders in {@code sources} serve both sides. */
    public void print(
            Terminal terminal, String function, Query query, AssemblySyntax syntax, List<Path> sources, Format format)
            throws IOException {
        List<Annotator.Setup> setups = Stream.of(Side.values())
                .map(side -> setup(terminal, side, sources))
                .toList();
        TwoRecordings.Compared compared = recordings.compare(
                terminal, baseline.requiredPath(), recording.path(), query, LoadOptions.Detail.SOURCE_LINES);
        Comparison comparison = compared.comparison();
        List<List<MeanAnnotation>> sides = new ArrayList<>();
        for (Side side : Side.values()) {
            try (SideAnnotator annotator = new SideAnnotator(
                    side.of(compared.before(), compared.after()), setups.get(side.ordinal()), terminal.progress())) {
                sides.add(annotator.annotate(comparison, side, FunctionRef.parse(function), syntax, Map.of()));
            }
        }
        List<CodeComparison> functions = CodeComparison.of(sides.get(0), sides.get(1));
        if (functions.isEmpty()) {
            throw new InputException("Neither side has a function called " + function
                    + " with a cost and with addresses. offbox diff lists the names.");
        }
        terminal.report(functions.stream()
                .flatMap(code -> code.problems().stream())
                .distinct()
                .toList());
        if (format == Format.TEXT) {
            CodeDiffText.write(
                    comparison,
                    baseline.requiredPath().toString(),
                    recording.path().toString(),
                    functions,
                    terminal.out());
        } else {
            CodeDiffRows.write(functions, format, terminal.out());
        }
    }

    private Annotator.Setup setup(Terminal terminal, Side side, List<Path> shared) {
        List<Path> folders =
                new ArrayList<>(side.of(beforeSources, afterSources).paths());
        folders.addAll(shared);
        for (Path folder : folders) {
            if (Files.notExists(folder)) {
                throw InputException.unreadable(folder, new NoSuchFileException(folder.toString()));
            }
        }
        return new Annotator.Setup(null, recordings.symbols(side).symbols(terminal), folders, terminal.environment());
    }
}
