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
import offbox.export.listing.TargetWriter;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;

/** Lists system calls, or sums them up. */
final class SyscallsCommand extends Command {
    private final Option format = options.format();
    private final Option stacks = options.flag("--stacks", "Print each call's backtrace.");
    private final Option summarize =
            options.flag("--summary", "Print counts and the spread of durations for each system call.");
    private final Option byThread = options.flag("--by-thread", "Print the summary for each thread.");
    private final Option byTarget =
            options.flag("--by-target", "Print the time and the bytes for each file and socket.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    SyscallsCommand() {
        super(
                "List every system call with its arguments, result and duration.",
                "syscalls perf.data --summary",
                "syscalls perf.data --by-target",
                "syscalls perf.data --duration 10 --stacks",
                "syscalls perf.data --failed --syscall openat");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        boolean summed = summarize.isSet() || byThread.isSet() || byTarget.isSet();
        if (summed && stacks.isSet()) {
            throw new UsageException(
                    "A summary has no stacks. For time by stack, use: offbox report --cost syscall-time");
        }
        Query query = queryFlags.query().withCost(CostKind.SYSCALL_TIME);
        Profile profile = summed && !byTarget.isSet()
                ? recording.loadWithoutLabels(terminal, detailFor(query, stacks), query)
                : recording.load(terminal, detailFor(query, stacks));
        Analysis analysis = QueryFlags.analyze(terminal, profile, query);
        Format chosen = format.choice(Format.TEXT);
        if (byTarget.isSet()) {
            TargetWriter.write(analysis.analyzer().intervals(query, IntervalKind.SYSCALL), chosen, terminal.out());
        } else if (summed) {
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
    private static Detail detailFor(Query query, Option stacks) {
        if (stacks.isSet()
                || query.filter().has(LabelKeys.LOCK)
                || query.filter().withinSpans()) {
            return detailWithStacks(stacks);
        }
        return query.filtersByStack() ? RecordingArgument.detailFor(query) : Detail.NO_STACKS;
    }

    /** Stacks tell the kinds of locks, which waits are idle, who woke whom, and which spans an exception left. */
    static Detail detailWithStacks(Option printed) {
        return printed.isSet() ? Detail.SOURCE_LINES : Detail.INLINED_FUNCTIONS;
    }
}
