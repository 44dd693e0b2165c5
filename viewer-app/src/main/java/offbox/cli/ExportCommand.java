package offbox.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.flags.TwoRecordings;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.Diagnostic;
import offbox.export.ExportFormat;
import offbox.export.Handover;
import offbox.export.PerfScriptWriter;
import offbox.export.diff.DiffWebPage;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.Profile;

/** Saves a profile, or converts it for another tool. */
final class ExportCommand extends Command {
    private final Option output = options.output(
                    "The file to write, or - for standard output. Its ending chooses the format: .offbox, .pb.gz,"
                            + " .speedscope.json, .perf.txt or .html.")
            .required();
    private final Option to = options.choice("--to", ExportFormat.values(), "The format, whatever the file's name.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);
    private final Option baseline = options.path(
            "--baseline", "FILE0", "Make the web page of a comparison with this recording, or folder of runs.");
    private final TwoRecordings recordings = new TwoRecordings(options, recording.symbols);

    ExportCommand() {
        super(
                "Save a profile that needs no binaries, make a web page of it, or convert it for another tool.",
                "export perf.data -o slow-start.offbox",
                "export perf.data -o findings.html",
                "export after.data --baseline before.data -o change.html",
                "export perf.data -o cpu.pb.gz --comm backend",
                "export perf.data --to perf-script -o -");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        ExportFormat format = to.isSet() ? to.choice(ExportFormat.OFFBOX) : ExportFormat.ofFileName(output.text(""));
        if (format == null) {
            throw new UsageException("The name \"" + output.text("") + "\" does not tell the format; end it in .offbox,"
                    + " .pb.gz, .speedscope.json, .perf.txt or .html, or add --to.");
        }
        Query query = queryFlags.query();
        if (baseline.isSet()) {
            return writeComparison(terminal, format, query);
        }
        recordings.refuse();
        if (format == ExportFormat.OFFBOX && !query.equals(Query.DEFAULT)) {
            String problem = "A saved profile holds the whole recording, so " + String.join(" ", query.flags())
                    + " does not apply; give that when you open the saved file.";
            // Whoever filters may mean to keep the rest private.
            if (!query.filter().equals(Filter.NONE)) {
                throw new UsageException(problem);
            }
            terminal.note("warning: " + problem);
        }
        terminal.checkOutput(output, recording.inputs());
        Profile profile = recording.load(terminal, Detail.SOURCE_LINES);
        Analysis analysis = QueryFlags.analyze(terminal, profile, query);
        Diagnostic caveat = format == ExportFormat.PERF_SCRIPT ? PerfScriptWriter.caveat(analysis) : null;
        if (caveat != null) {
            terminal.reportAll(List.of(caveat));
        }
        terminal.write(
                output,
                recording.inputs(),
                out -> format.write(analysis, Handover.of(recording.name(), analysis), out));
        return OK;
    }

    private int writeComparison(Terminal terminal, ExportFormat format, Query query) throws IOException {
        if (format != ExportFormat.HTML) {
            throw new UsageException(
                    "--baseline needs an output that ends in .html. For tables, use offbox diff --format.");
        }
        Path before = baseline.requiredPath();
        List<Path> inputs = recordings.inputs(before, recording.path());
        terminal.checkOutput(output, inputs);
        Comparison comparison = recordings.compare(terminal, before, recording.path(), query);
        terminal.write(
                output,
                inputs,
                out -> DiffWebPage.write(
                        comparison, before.toString(), recording.path().toString(), out));
        return OK;
    }
}
