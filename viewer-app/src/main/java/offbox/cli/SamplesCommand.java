package offbox.cli;

import java.io.IOException;
import offbox.analysis.Analysis;
import offbox.analysis.Query;
import offbox.export.Format;
import offbox.export.SampleWriter;
import offbox.load.LoadOptions.Detail;

/** Prints samples one by one. */
final class SamplesCommand extends Command {
    private final Option format = options.format();
    private final Option limit = options.text("--limit", "N", "Print only the first N samples.");
    private final Recording recording = new Recording(options);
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
        int most = limit.integer(Integer.MAX_VALUE, 0, Integer.MAX_VALUE);
        Analysis analysis = QueryFlags.analyze(terminal, recording.load(terminal, Detail.SOURCE_LINES), query);
        SampleWriter.write(analysis, format.choice(Format.TEXT), most, terminal.out());
        return OK;
    }
}
