package offbox.cli;

import java.io.IOException;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.causes.LockSummary;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Evidence;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.diagnostics.InputException;
import offbox.export.Format;
import offbox.export.listing.LockWriter;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;

/** Sums up the waits on futexes by lock. */
final class LocksCommand extends Command {
    private final Option format = options.format();
    private final Option stacks = options.flag("--stacks", "Print the costliest backtrace of each waiter and holder.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    LocksCommand() {
        super(
                "List the locks that threads waited for, with who waited and who held them.",
                "locks perf.data",
                "locks perf.data --lock catalog_lock --stacks");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Query query = queryFlags.query(Split.NONE, IntervalKind.WAIT).withCost(CostKind.OFF_CPU);
        Profile profile = recording.load(terminal, SyscallsCommand.detailWithStacks(stacks));
        String lack = Evidence.lacking(profile, LabelKeys.LOCK);
        if (lack != null) {
            throw new InputException(lack);
        }
        Analysis analysis = QueryFlags.analyze(terminal, profile, query);
        List<LockSummary> locks = LockSummary.of(analysis.analyzer(), query);
        String noHolders = Evidence.lacking(profile, LabelKeys.WAKER);
        if (locks.isEmpty()) {
            terminal.note("No thread waited for a lock"
                    + (query.filter().equals(Filter.NONE) ? "." : " under these filters."));
        } else if (noHolders != null) {
            terminal.note("warning: " + noHolders);
        }
        LockWriter.write(analysis, locks, stacks.isSet(), format.choice(Format.TEXT), terminal.out());
        return OK;
    }
}
