package offbox.cli;

import java.io.IOException;
import offbox.cli.flags.DiffFlags;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.SymbolFlags;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;

/** Prints what changed between two recordings, or two folders of runs. */
final class DiffCommand extends Command {
    private final Option before =
            options.file("BEFORE", "A recording, pack, saved profile or folded stacks, or a folder of such runs.");
    private final Option after = options.file("AFTER", "The recording or folder to hold against it.");
    private final Option output = options.output(
            "A file to write in place of standard output: .html for one web page, or .md, .json or .csv.");
    private final DiffFlags diff = new DiffFlags(options, new SymbolFlags(options));
    private final QueryFlags queryFlags = new QueryFlags(options);

    DiffCommand() {
        super(
                "Tell what changed between two recordings, and whether it is more than noise.",
                "diff before.data after.data",
                "diff runs/before runs/after --fail-above 2 --format markdown",
                "diff before.data after.data -o change.html",
                "diff perf.data perf.data --before-time 0,10 --after-time 50,60");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        boolean fails = output.isSet()
                ? diff.save(terminal, before.requiredPath(), after.requiredPath(), queryFlags.query(), output)
                : diff.print(terminal, before.requiredPath(), after.requiredPath(), queryFlags.query());
        return fails ? REGRESSION : OK;
    }
}
