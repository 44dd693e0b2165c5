package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analysis;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;
import offbox.export.Format;
import offbox.export.listing.IntervalSummary;
import offbox.export.listing.IntervalWriter;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.IntervalKind;

/** Lists system calls, or sums them up. */
final class SyscallsCommand extends Command {
    private final Option format = options.format();
    private final Option stacks = options.flag("--stacks", "Print each call's backtrace.");
    private final Option summarize =
            options.flag("--summary", "Print counts and the spread of durations for each system call.");
    private final Option byThread = options.flag("--by-thread", "Print the summary for each thread.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    SyscallsCommand() {
        super(
                "List every system call with its arguments, result and duration.",
                "syscalls perf.data --summary",
                "syscalls perf.data --duration 10 --stacks",
                "syscalls perf.data --failed --syscall openat");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        boolean summed = summarize.isSet() || byThread.isSet();
        if (summed && stacks.isSet()) {
            throw new UsageException(
                    "A summary has no stacks. For time by stack, use: offbox report --cost syscall-time");
        }
        Query query = queryFlags.query().withCost(CostKind.SYSCALL_TIME);
        Analysis analysis = QueryFlags.analyze(terminal, recording.load(terminal, detailFor(query, stacks)), query);
        Format chosen = format.choice(Format.TEXT);
        if (summed) {
            IntervalSummary.write(
                    analysis.analyzer().intervals(query, IntervalKind.SYSCALL),
                    byThread.isSet(),
                    chosen,
                    terminal.out());
        } else {
            IntervalWriter.write(analysis, IntervalKind.SYSCALL, stacks.isSet(), chosen, terminal.out());
        }
        return OK;
    }

    /** Unwinding is most of the work of loading, so it is done only to print stacks or to filter by them. */
    static Detail detailFor(Query query, Option stacks) {
        if (stacks.isSet()) {
            return Detail.SOURCE_LINES;
        }
        return query.filtersByStack() ? RecordingArgument.detailFor(query) : Detail.NO_STACKS;
    }
}
