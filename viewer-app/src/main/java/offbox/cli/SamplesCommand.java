package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Query;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.terminal.Terminal;
import offbox.export.Format;
import offbox.export.listing.SampleWriter;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.Profile;

/** Prints samples one by one. */
final class SamplesCommand extends Command {
    private final Option format = options.format();
    private final Option limit = options.text("--limit", "N", "Print only the first N samples, or all for 0.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    SamplesCommand() {
        super(
                "Print every sample with its stack, in time order.",
                "samples perf.data --time 1.5,1.6",
                "samples perf.data --format json --event page-faults");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Query query = queryFlags.query();
        int most = limit.limit();
        Profile profile = recording.load(terminal, Detail.SOURCE_LINES);
        Analysis analysis = new Analyzer(profile).analyze(query);
        terminal.reportFor(profile, analysis.measure());
        QueryFlags.checkTransforms(terminal, analysis);
        int written = SampleWriter.write(analysis, format.choice(Format.TEXT), most, terminal.out());
        if (written == 0 && profile.samples().size() > 0) {
            QueryFlags.warnThatNothingPasses(terminal, profile, query);
        }
        return OK;
    }
}
