package offbox.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import offbox.analysis.Analysis;
import offbox.analysis.counters.Counters;
import offbox.analysis.counters.Ratio;
import offbox.analysis.counters.Ratios;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.cli.flags.QueryFlags;
import offbox.cli.flags.RecordingArgument;
import offbox.cli.options.Option;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;
import offbox.export.Captions;
import offbox.export.Format;
import offbox.export.Markdown;
import offbox.export.report.FlatReport;
import offbox.export.report.TreeReport;
import offbox.load.input.LoadOptions.Detail;
import offbox.profile.Profile;

/** Prints where the cost is, as a table or a tree. */
final class ReportCommand extends Command {
    private static final double TEXT_TREE_MIN_PERCENT = 0.5;

    private static final int MARKDOWN_ROWS = 30;

    private static final String KEYS =
            String.join(", ", Dimension.all().stream().map(Dimension::flag).toList());

    private final Option sort = options.text(
                    "--sort", "KEY[,KEY]", "What tells rows apart: " + KEYS + ". The default is symbol.")
            .alias("-s");
    private final Option children =
            options.flag("--children", "Order by total cost, which includes callees, and not by self cost.");
    private final Option noChildren = options.flag("--no-children", "Show only what has self cost.");
    private final Option tree = options.flag("--tree", "Print the call tree, from callers to callees.");
    private final Option reverse = options.flag("--reverse", "Print the call tree bottom-up, from callees to callers.");
    private final Option limit =
            options.text("--limit", "N", "Print only the first N rows, or all for 0. Markdown has 30 unless told.");
    private final Option minPercent = options.text(
            "--percent-limit", "PERCENT", "Leave out smaller rows; the default is 0.5 for a tree as text, else 0.");
    private final Option columns = options.text(
                    "--columns",
                    "EVENT[,EVENT]",
                    "Other events to show beside the cost, or all, or none. Text has all unless told.")
            .repeatable();
    private final Option ratios = options.text(
                    "--ratio", "RATIO", "A column such as ipc, cache-miss-rate, branch-miss-rate or EVENT/EVENT.")
            .repeatable();
    private final Option format = options.formatOrMarkdown();
    private final RecordingArgument recording = new RecordingArgument(options);
    private final QueryFlags queryFlags = new QueryFlags(options);

    ReportCommand() {
        super(
                "Print the cost of each function, binary, line or thread, or the call tree.",
                "report perf.data --limit 20",
                "report perf.data --sort dso",
                "report perf.data --columns instructions --ratio ipc",
                "report perf.data --tree --comm worker --time 2,5");
    }

    @Override
    int run(Terminal terminal) throws IOException {
        boolean asTree = tree.isSet() || reverse.isSet();
        if (asTree && sort.isSet()) {
            throw new UsageException("--sort is for the flat table; divide a tree with --split.");
        }
        if (children.isSet() && noChildren.isSet()) {
            throw new UsageException("Give either --children or --no-children.");
        }
        Query query = queryFlags.query();
        List<Dimension> keys = keys();
        Format chosen = format.choice(Format.TEXT);
        int most = chosen == Format.MARKDOWN && !limit.isSet() ? MARKDOWN_ROWS : limit.limit();
        double least = minPercent.number(asTree && chosen.forPeople() ? TEXT_TREE_MIN_PERCENT : 0);
        Analysis analysis = QueryFlags.analyze(terminal, load(terminal, keys, query), query);
        Counters counters = counters(analysis, chosen);
        if (chosen.forPeople()) {
            terminal.println(Markdown.line(chosen, recording.name() + ", " + Captions.of(analysis)));
            terminal.println("");
        }
        if (asTree) {
            new TreeReport(most, least)
                    .write(
                            analysis,
                            reverse.isSet() ? analysis.bottomUp() : analysis.topDown(),
                            counters,
                            chosen,
                            terminal.out());
        } else {
            new FlatReport(keys, order(), most, least).write(analysis, counters, chosen, terminal.out());
        }
        return OK;
    }

    private FlatReport.Order order() {
        if (noChildren.isSet()) {
            return FlatReport.Order.SELF_ONLY;
        }
        return children.isSet() ? FlatReport.Order.BY_TOTAL : FlatReport.Order.BY_SELF;
    }

    private Counters counters(Analysis analysis, Format chosen) {
        List<String> names = new ArrayList<>();
        for (String value : columns.texts()) {
            // A comma between slashes belongs to an event's settings.
            names.addAll(List.of(value.split(",(?=(?:[^/]*/[^/]*/)*[^/]*$)", -1)));
        }
        boolean unasked = !columns.isSet()
                && !ratios.isSet()
                && chosen.forPeople()
                && !analysis.measure().cost().ofIntervals();
        Counters usual = unasked || names.contains("all") ? Counters.beside(analysis) : Counters.NONE;
        Set<Measure> events = new LinkedHashSet<>(usual.events());
        for (String name : names) {
            if (!name.equals("all") && !name.equals("none")) {
                events.add(Counters.event(analysis, name));
            }
        }
        Set<Ratio> quotients = new LinkedHashSet<>(usual.ratios());
        for (String name : ratios.texts()) {
            quotients.add(Ratios.named(analysis, name));
        }
        return new Counters(List.copyOf(events), List.copyOf(quotients));
    }

    /** A function is a name in a binary, so the key symbol brings dso with it. */
    private List<Dimension> keys() {
        List<Dimension> keys = new ArrayList<>();
        for (String item : sort.isSet() ? sort.items() : List.of("symbol")) {
            Dimension key = key(item.equals("sym") ? "symbol" : item);
            if (!keys.contains(key)) {
                keys.add(key);
            }
        }
        if (keys.contains(Dimension.SYMBOL) && !keys.contains(Dimension.DSO)) {
            keys.add(keys.indexOf(Dimension.SYMBOL) + 1, Dimension.DSO);
        }
        return keys;
    }

    private Dimension key(String name) {
        for (Dimension key : Dimension.all()) {
            if (key.flag().equals(name)) {
                return key;
            }
        }
        throw sort.invalid(name, "some of " + KEYS);
    }

    private Profile load(Terminal terminal, List<Dimension> keys, Query query) {
        for (Dimension key : keys) {
            if (key.label() != null) {
                return recording.load(terminal, detail(keys, query));
            }
        }
        return recording.loadWithoutLabels(terminal, detail(keys, query), query);
    }

    private static Detail detail(List<Dimension> keys, Query query) {
        boolean needsStacks = query.filtersByStack();
        for (Dimension key : keys) {
            if (key.ofSource()) {
                return Detail.SOURCE_LINES;
            }
            needsStacks |= key.ofFrames();
        }
        return needsStacks ? RecordingArgument.detailFor(query) : Detail.NO_STACKS;
    }
}
