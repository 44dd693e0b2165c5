package offbox.cli;

import java.io.IOException;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.FlameColors;
import offbox.analysis.Query;
import offbox.analysis.Search;
import offbox.export.Captions;
import offbox.export.FlameSvg;

/** Writes a flame graph as SVG. */
final class FlamegraphCommand extends Command {
    private static final int MAX_WIDTH = 100_000;

    private final Option output = options.output("The SVG file to write; without it, standard output.");
    private final Option reverse =
            options.flag("--reverse", "Bottom-up: start from the functions that have self cost.");
    private final Option icicle = options.flag("--icicle", "Put the root at the top.");
    private final Option title = options.text("--title", "TEXT", "The heading; the default is the file's name.");
    private final Option width =
            options.text("--width", "PIXELS", "A fixed width; without it 1200, or in a browser the window's.");
    private final Option color = options.choice("--color", FlameColors.Scheme.values(), "What colours tell apart.");
    private final Option theme = options.choice("--theme", List.of("light", "dark"), "The background.");
    private final Option search = options.text("--search", "REGEX", "Dim the frames whose names do not match.");
    private final Recording recording = new Recording(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    FlamegraphCommand() {
        super(
                "Write a flame graph as one SVG file that zooms and searches in a browser.",
                "flamegraph perf.data -o flame.svg",
                "flamegraph perf.data -o waits.svg --cost off-cpu --split thread");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        Query query = queryFlags.query();
        int pixels = width.integer(FlameSvg.DEFAULT_WIDTH, FlameSvg.MIN_WIDTH, MAX_WIDTH);
        Search found = new Search(QueryFlags.regex(search) == null ? "" : search.text(""), true);
        FlameColors colors = new FlameColors(
                color.choice(FlameColors.Scheme.FUNCTION), theme.text("").equals("dark"));
        terminal.checkOutput(output, recording.inputs());
        Analysis analysis = QueryFlags.analyze(terminal, recording.load(terminal, Recording.detailFor(query)), query);
        FlameSvg svg = new FlameSvg(reverse.isSet() ? analysis.bottomUp() : analysis.topDown(), colors)
                .title(title.text(recording.name()), Captions.of(analysis) + (reverse.isSet() ? ", bottom-up" : ""));
        if (width.isSet()) {
            svg.width(pixels);
        }
        terminal.write(output, recording.inputs(), svg.icicle(icicle.isSet()).search(found)::write);
        return OK;
    }
}
