package offbox.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.cli.flags.DiffFlags;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordFlags;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Interrupts;
import offbox.cli.terminal.RawArguments;
import offbox.cli.terminal.StopSignals;
import offbox.cli.terminal.Terminal;
import offbox.collect.AlternatingRuns;
import offbox.collect.Packer;
import offbox.collect.RecordRequest;
import offbox.export.Escape;
import offbox.text.Units;

/** Records two commands in turn, many times, and prints what changed. */
final class CompareCommand extends Command {
    private static final int DEFAULT_RUNS = 10;
    private static final int MOST_RUNS = 1000;

    /** Filters whose names record's options have taken, or that name what differs from run to run. */
    private static final Set<String> NO_FILTERS =
            Set.of("--duration", "--event", "--pid", "--tid", "--exclude-pid", "--exclude-tid", "--split");

    private final Option before = options.word("BEFORE", "A command line, as one word in quotes; sh runs it.");
    private final Option after = options.word("AFTER", "The command line to hold against it.");
    private final Option runs =
            options.text("--runs", "N", "Record each this often; the default is " + DEFAULT_RUNS + ".");
    private final Option warmUps =
            options.text("--warmup", "N", "Run each this often first, and drop those runs; the default is 1.");
    private final Option output = options.path(
                    "-o", "DIR", "Keep the runs in DIR/before and DIR/after; the default is runs-DATE-TIME.")
            .alias("--output");
    private final RecordFlags flags = new RecordFlags(options);
    private final SymbolFlags symbols = new SymbolFlags(options);
    private final DiffFlags diff = new DiffFlags(options, symbols);
    private final QueryFlags queryFlags;

    CompareCommand() {
        super(
                "Record two commands in turn, many times, and tell what changed.",
                "compare './old/server --bench' './new/server --bench'",
                "compare --runs 5 -o runs --fail-above 2 --format markdown ./old/bench ./new/bench",
                "compare --ssh board --off-cpu --cost wall 'sort big.txt' 'sort -S 1G big.txt'");
        int first = options.declared.size();
        queryFlags = new QueryFlags(options);
        options.declared.subList(first, options.declared.size()).removeIf(option -> NO_FILTERS.contains(option.name()));
    }

    @Override
    int run(Terminal terminal) throws IOException {
        int wanted = runs.integer(DEFAULT_RUNS, 1, MOST_RUNS);
        int unkept = warmUps.integer(1, 0, MOST_RUNS);
        Query query = queryFlags.query();
        diff.check();
        List<String> commands = RawArguments.restore(List.of(before.text(""), after.text("")));
        Path folder = output.isSet() ? output.requiredPath() : Path.of("runs-" + Packer.timeStamp());
        StopSignals signals = new StopSignals(terminal);
        AlternatingRuns series = new AlternatingRuns(
                request(commands.get(0)),
                request(commands.get(1)),
                symbols.symbols(terminal),
                folder,
                terminal::note,
                RecordFlags::askPassword,
                signals.progress(stage -> {}));
        int kept;
        try (Interrupts unused = signals.sendTo(series.control())) {
            kept = series.record(unkept, wanted);
        }
        Path beforeRuns = series.folderOf(Side.BEFORE);
        Path afterRuns = series.folderOf(Side.AFTER);
        String again = Escape.command(List.of("offbox", "diff", beforeRuns.toString(), afterRuns.toString()));
        if (kept < wanted) {
            terminal.note(
                    kept == 0
                            ? "Stopped before the first run had ended."
                            : "Stopped after " + Units.count(kept, "run") + " of each. Compare those with: " + again);
            return UNUSABLE_INPUT;
        }
        terminal.note("The runs are kept; to see this again: " + again);
        return diff.print(terminal, beforeRuns, afterRuns, query) ? REGRESSION : OK;
    }

    private RecordRequest request(String commandLine) {
        if (commandLine.isBlank()) {
            throw new UsageException("A command line to compare is empty.");
        }
        return flags.request(List.of("sh", "-c", commandLine), List.of());
    }
}
