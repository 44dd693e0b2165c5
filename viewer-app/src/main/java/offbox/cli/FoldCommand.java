package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analysis;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.export.FoldedWriter;

/** Prints folded stacks. */
final class FoldCommand extends Command {
    private final Option output = options.output("Write to this file and not to standard output.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    FoldCommand() {
        super(
                "Print folded stacks: \"thread;root;...;leaf COST\".",
                "fold perf.data > out.folded",
                "fold perf.data --cost samples --split none");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Query query = queryFlags.query(Split.COMM);
        terminal.checkOutput(output, recording.inputs());
        Analysis analysis = QueryFlags.analyze(
                terminal, recording.loadWithoutLabels(terminal, RecordingArgument.detailFor(query), query), query);
        if (output.isSet()) {
            terminal.write(output, recording.inputs(), out -> FoldedWriter.write(analysis, out));
        } else {
            FoldedWriter.write(analysis, terminal.out());
        }
        return OK;
    }
}
