package offbox.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.counters.RatioColors;
import offbox.analysis.counters.Ratios;
import offbox.analysis.diff.Comparison;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Query;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.cli.flags.OutputEndings;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.flags.TwoRecordings;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;
import offbox.export.Captions;
import offbox.export.FlameSvg;
import offbox.export.diff.DiffSvg;
import offbox.export.report.RatioFlameStyle;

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
    private final Option ratio =
            options.text("--ratio", "RATIO", "Colour by ipc, cache-miss-rate, branch-miss-rate or EVENT/EVENT.");
    private final Option theme = options.choice("--theme", List.of("light", "dark"), "The background.");
    private final Option search = options.text("--search", "REGEX", "Dim the frames whose names do not match.");
    private final Option baseline =
            options.path("--baseline", "FILE0", "Colour each frame by how it changed since this recording.");
    private final Option widths = options.choice(
            "--widths", Side.values(), "With --baseline, whose costs give the widths; before also shows removed code.");
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    private final TwoRecordings recordings = new TwoRecordings(options, recording.symbols);

    FlamegraphCommand() {
        super(
                "Write a flame graph as one SVG file that zooms and searches in a browser.",
                "flamegraph perf.data -o flame.svg",
                "flamegraph perf.data -o waits.svg --cost off-cpu --split thread",
                "flamegraph perf.data -o ipc.svg --event cycles --ratio ipc",
                "flamegraph after.data --baseline before.data -o change.svg");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        if (ratio.isSet() && (color.isSet() || baseline.isSet())) {
            throw new UsageException("--ratio chooses the colours, so it does not go with --color or --baseline.");
        }
        Query query = queryFlags.query();
        int pixels = width.integer(FlameSvg.DEFAULT_WIDTH, FlameSvg.MIN_WIDTH, MAX_WIDTH);
        FunctionSearch found = new FunctionSearch(QueryFlags.regex(search) == null ? "" : search.text(""), true);
        List<Path> inputs =
                baseline.isSet() ? recordings.inputs(baseline.requiredPath(), recording.path()) : recording.inputs();
        OutputEndings.check(output, "a flame graph as SVG", ".svg");
        terminal.checkOutput(output, inputs);
        FlameSvg svg = baseline.isSet() ? differential(terminal, query) : plain(terminal, query);
        if (width.isSet()) {
            svg.width(pixels);
        }
        terminal.write(output, inputs, svg.icicle(icicle.isSet()).search(found)::write);
        return OK;
    }

    private FlameSvg plain(Terminal terminal, Query query) {
        recordings.refuse(widths);
        Analysis analysis = QueryFlags.analyze(
                terminal, recording.loadWithoutLabels(terminal, RecordingArgument.detailFor(query), query), query);
        FlameColors colors = new FlameColors(color.choice(FlameColors.Scheme.FUNCTION), isDark());
        CallTree tree = reverse.isSet() ? analysis.bottomUp() : analysis.topDown();
        FlameSvg svg = new FlameSvg(tree, colors);
        if (ratio.isSet()) {
            RatioColors ratios = new RatioColors(analysis, tree, Ratios.named(analysis, ratio.text("")));
            svg.restyle(plain -> new RatioFlameStyle(ratios, colors, plain));
        }
        return svg.title(title.text(recording.name()), Captions.of(analysis) + (reverse.isSet() ? ", bottom-up" : ""));
    }

    private FlameSvg differential(Terminal terminal, Query query) {
        Path before = baseline.requiredPath();
        Comparison comparison = recordings.compare(terminal, before, recording.path(), query);
        String heading = title.text(recording.name() + " against " + before.getFileName());
        return DiffSvg.of(comparison, heading, widths.choice(Side.AFTER), reverse.isSet(), isDark());
    }

    private boolean isDark() {
        return theme.text("").equals("dark");
    }
}
