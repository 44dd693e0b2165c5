package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analysis;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.export.Format;
import offbox.export.listing.IntervalWriter;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;

/** Lists the times that threads spent off the CPU. */
final class WaitsCommand extends Command {
    private final Option format = options.format();
    private final Option stacks = options.flag("--stacks", "Print each wait's backtrace.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    WaitsCommand() {
        super(
                "List every wait off the CPU: how long, why, and who ended it. Here --duration keeps waits.",
                "waits perf.data --duration 10 --stacks",
                "waits perf.data --comm worker --format json");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Query query = queryFlags.query(Split.NONE, IntervalKind.WAIT).withCost(CostKind.OFF_CPU);
        Profile profile = recording.load(terminal, SyscallsCommand.detailWithStacks(stacks));
        Analysis analysis = QueryFlags.analyze(terminal, profile, query);
        IntervalWriter.write(analysis, IntervalKind.WAIT, stacks.isSet(), format.choice(Format.TEXT), terminal.out());
        return OK;
    }
}
