package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analysis;
import offbox.analysis.Cost;
import offbox.analysis.DurationRange;
import offbox.analysis.Query;
import offbox.export.Format;
import offbox.export.waiting.WaitWriter;
import offbox.profile.Profile;

/** Lists the times that threads spent off the CPU. */
final class WaitsCommand extends Command {
    private final Option format = options.format();
    private final Option stacks = options.flag("--stacks", "Print each wait's backtrace.");
    private final Recording recording = new Recording(options);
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
        Query query = asked.withCost(Cost.OFF_CPU)
                .withSyscalls(asked.filter().syscalls().withDuration(DurationRange.ALL));
        Profile profile = recording.load(terminal, SyscallsCommand.detailFor(query, stacks));
        Analysis analysis = QueryFlags.analyze(terminal, profile, query);
        WaitWriter.write(analysis, durations, stacks.isSet(), format.choice(Format.TEXT), terminal.out());
        return OK;
    }
}
