package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Evidence;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.analysis.rows.SelectedIntervals;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.InputException;
import offbox.export.Format;
import offbox.export.listing.IntervalSummary;
import offbox.export.listing.IntervalWriter;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;

/** Lists spans, or sums them up. */
final class SpansCommand extends Command {
    private final Option format = options.format();
    private final Option stacks = options.flag("--stacks", "Print each span's backtrace.");
    private final Option summarize =
            options.flag("--summary", "Print counts and the spread of durations for each function.");
    private final Option byThread = options.flag("--by-thread", "Print the summary for each thread.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    SpansCommand() {
        super(
                "List every call of the functions that were probed. Here --duration keeps spans.",
                "spans perf.data --summary",
                "spans perf.data --span handle_request --duration 10 --stacks");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        boolean summed = summarize.isSet() || byThread.isSet();
        if (summed && stacks.isSet()) {
            throw new UsageException("A summary has no stacks. For time by stack, use: offbox report --span NAME");
        }
        Query query = queryFlags.query(Split.NONE, IntervalKind.SPAN);
        Profile profile = recording.load(terminal, SyscallsCommand.detailWithStacks(stacks));
        String lack = Evidence.lacking(profile, IntervalKind.SPAN);
        if (lack != null) {
            throw new InputException(lack);
        }
        QueryFlags.checkSpanNames(terminal, profile, query.filter());
        Analyzer analyzer = new Analyzer(profile);
        SelectedIntervals spans = analyzer.intervals(query, IntervalKind.SPAN);
        if (spans.size() == 0) {
            QueryFlags.warnThatNothingPasses(terminal, profile, query);
        }
        Format chosen = format.choice(Format.TEXT);
        if (summed) {
            IntervalSummary.write(spans, byThread.isSet(), chosen, terminal.out());
        } else {
            IntervalWriter.write(
                    analyzer.analyze(query.withCost(CostKind.SAMPLES)),
                    IntervalKind.SPAN,
                    stacks.isSet(),
                    chosen,
                    terminal.out());
        }
        return OK;
    }
}
