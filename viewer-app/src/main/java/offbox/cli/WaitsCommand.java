package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analysis;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Query;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.export.Format;
import offbox.export.intervals.WaitWriter;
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
        Query asked = queryFlags.query();
        DurationRange durations = asked.filter().syscalls().duration();
        Query query = asked.withCost(CostKind.OFF_CPU)
                .withSyscalls(asked.filter().syscalls().withDuration(DurationRange.ALL));
        Profile profile = recording.load(terminal, SyscallsCommand.detailFor(query, stacks));
        Analysis analysis = QueryFlags.analyze(terminal, profile, query);
        WaitWriter.write(analysis, durations, stacks.isSet(), format.choice(Format.TEXT), terminal.out());
        return OK;
    }
}
