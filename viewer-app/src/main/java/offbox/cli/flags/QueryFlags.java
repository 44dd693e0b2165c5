package offbox.cli.flags;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.LabelFilter;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.tree.FunctionSearch;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.cli.options.UsageException;
import offbox.cli.terminal.Terminal;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** The options that make up a {@link Query}. {@link Query#flags()} goes the other way. */
public final class QueryFlags {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final double NANOS_PER_MILLISECOND = 1e6;

    private final Options options;
    private final Option cost;
    private final Option event;
    private final Option pids;
    private final Option tids;
    private final Option comms;
    private final Option excludedPids;
    private final Option excludedTids;
    private final Option cpus;
    private final Option time;
    private final Map<LabelKey, Option> labels = new LinkedHashMap<>();
    private final Option duration;
    private final Option focus;
    private final Option ignore;
    private final Option noInline;
    private final Option noKernel;
    private final Option noRuntime;
    private final MyCodeFlags myCode;
    private final List<Option> transforms = new ArrayList<>();
    private final Option split;

    public QueryFlags(Options options) {
        this.options = options;
        int first = options.declared.size();
        cost = options.choice(
                "--cost",
                CostKind.values(),
                "What is summed; the default is period, or syscall-time for a recording of system calls alone.");
        event = options.text("--event", "NAME", "The event whose samples count; the default is the first sampled one.");
        pids = options.text("--pid", "N[,N]", "Keep these processes.").repeatable();
        tids = options.text("--tid", "N[,N]", "Keep these threads.").repeatable();
        comms = options.text("--comm", "NAME[,NAME]", "Keep the threads of these names.")
                .repeatable();
        excludedPids = options.text("--exclude-pid", "N[,N]", "Leave out these processes.")
                .repeatable();
        excludedTids = options.text("--exclude-tid", "N[,N]", "Leave out these threads.")
                .repeatable();
        cpus = options.text("--cpu", "N[,N-M]", "Keep what ran on these CPUs.").repeatable();
        time = options.text(
                "--time", "FROM,TO", "Keep these seconds, counted from the first sample. Either may be left out.");
        for (LabelKey key : LabelKeys.all()) {
            LabelKey.Flag flag = key.flag();
            if (flag != null) {
                labels.put(key, declare(flag));
            }
        }
        duration = options.text(
                "--duration",
                "MS[,MAX]",
                "Keep the system calls that took at least so many milliseconds; with --span the spans, and with a cost of waits those.");
        focus = options.text("--focus", "REGEX", "Keep the stacks with a function whose name matches.");
        ignore = options.text("--ignore", "REGEX", "Leave out the stacks with a function whose name matches.");
        noInline = options.flag("--no-inline", "Leave out inlined frames.");
        noKernel = options.flag("--no-kernel", "Leave out kernel frames; their cost goes to the last user frame.");
        noRuntime = options.flag(
                "--no-runtime",
                "Leave out the frames of Python's interpreter, the JVM, V8 and Go's runtime between a program's own.");
        myCode = new MyCodeFlags(options);
        transform(Transform.Kind.FOCUS, "FUNCTION", "Make a function, given as NAME or NAME@BINARY, the root.");
        transform(Transform.Kind.DROP, "FUNCTION", "Leave out the stacks through a function.");
        transform(Transform.Kind.MERGE, "FUNCTION", "Give a function's cost and callees to its caller.");
        transform(
                Transform.Kind.COLLAPSE_RECURSION, "FUNCTION", "Fold a function's inner calls into its outermost one.");
        transform(Transform.Kind.COLLAPSE_BINARY, "BINARY", "Make one frame of each run of a binary's frames.");
        List<String> splits = new ArrayList<>();
        for (Split each : Split.all()) {
            splits.add(each.flag());
        }
        split = options.choice("--split", splits, "What stands between the root and the stacks.");
        options.fileSince(first, Option.Section.QUERY);
    }

    private Option declare(LabelKey.Flag flag) {
        return switch (flag.match()) {
            case NAMES -> options.text(flag.name(), "NAME[,NAME]", flag.help()).repeatable();
            case PATTERN -> options.text(flag.name(), "REGEX", flag.help());
            case PRESENT, ABSENT -> options.flag(flag.name(), flag.help());
        };
    }

    public Query query() {
        return query(Split.NONE);
    }

    public Query query(Split defaultSplit) {
        IntervalKind summed = cost.choice(CostKind.PERIOD).intervals();
        return query(defaultSplit, summed == null ? IntervalKind.SYSCALL : summed);
    }

    /** With {@code timed} as the intervals whose length --duration limits, unless --span is given. */
    public Query query(Split defaultSplit, IntervalKind timed) {
        ThreadFilter threads =
                new ThreadFilter(ids(pids), ids(tids), names(comms), ids(excludedPids), ids(excludedTids));
        Filter filter = new Filter(threads, cpus(), timeRange(time), Map.of(), List.of(), regex(focus), regex(ignore));
        for (Map.Entry<LabelKey, Option> label : labels.entrySet()) {
            if (label.getValue().isSet()) {
                filter = withLabel(filter, label.getKey(), label.getValue());
            }
        }
        Split chosenSplit = defaultSplit;
        for (Split each : Split.all()) {
            chosenSplit = each.flag().equals(split.text()) ? each : chosenSplit;
        }
        return new Query(
                cost.isSet() ? cost.choice(CostKind.PERIOD) : null,
                event.text(),
                filter.withDuration(filter.withinSpans() ? IntervalKind.SPAN : timed, durations()),
                new Shape(
                        !noInline.isSet(),
                        !noKernel.isSet(),
                        !noRuntime.isSet(),
                        myCode.myCode(),
                        transforms(),
                        chosenSplit));
    }

    private static Filter withLabel(Filter filter, LabelKey key, Option option) {
        return switch (key.match()) {
            case NAMES ->
                filter.withLabel(key, names(option).stream().map(String::strip).collect(Collectors.toSet()));
            case PATTERN -> filter.withLabel(key, Set.of(String.valueOf(regex(option))));
            case PRESENT, ABSENT -> filter.requiring(key, true);
        };
    }

    /** Analyzes, and warns of the parts of the query that find nothing to act on. */
    public static Analysis analyze(Terminal terminal, Profile profile, Query query) {
        Analysis analysis = new Analyzer(profile).analyze(query);
        terminal.reportFor(profile, analysis.measure());
        checkTransforms(terminal, analysis);
        checkFilters(terminal, profile, query.filter(), analysis.measure());
        if (analysis.rows().size() == 0
                && analysis.analyzer()
                                .rows(Query.DEFAULT.withMeasure(analysis.measure()))
                                .size()
                        > 0) {
            warnThatNothingPasses(terminal, profile, query);
        }
        return analysis;
    }

    /** "--syscall, --duration and --failed do not act on cpu-clock; use --cost syscall-time or syscall-count." */
    private static void checkFilters(Terminal terminal, Profile profile, Filter filter, Measure measure) {
        for (IntervalKind kind : IntervalKind.values()) {
            List<String> idle = new ArrayList<>();
            for (LabelFilter label : filter.labels()) {
                LabelKey.Flag flag = label.key().flag();
                if (flag != null
                        && !Filter.actsOn(label.key(), measure.cost())
                        && label.key().kinds().get(0) == kind) {
                    idle.add(flag.name());
                }
            }
            if (!filter.duration(kind).isAll() && !Filter.actsOn(kind, measure.cost())) {
                idle.add("--duration");
            }
            if (!idle.isEmpty()) {
                terminal.note("warning: " + String.join(" and ", idle) + (idle.size() == 1 ? " does" : " do")
                        + " not act on " + measure.label() + "; use --cost "
                        + String.join(
                                " or ",
                                CostKind.of(kind).stream().map(CostKind::flag).toList()) + ".");
            }
        }
        checkSpanNames(terminal, profile, filter);
    }

    public static void checkSpanNames(Terminal terminal, Profile profile, Filter filter) {
        List<String> known = profile.spans().names();
        for (String name : filter.values(LabelKeys.SPAN_NAME)) {
            if (!name.equals(Filter.ANY_SPAN) && !known.contains(name)) {
                terminal.note("warning: The recording has no span \"" + name + "\"; it has " + String.join(", ", known)
                        + ".");
            }
        }
    }

    public static void warnThatNothingPasses(Terminal terminal, Profile profile, Query query) {
        boolean cpuUnknown = !query.filter().cpus().isEmpty() && lacksCpus(profile.samples());
        terminal.note("warning: Nothing passes the filters; "
                + (cpuUnknown
                        ? "--cpu needs a recording that was made with perf record --sample-cpu."
                        : "offbox info lists the recording's threads and length."));
    }

    private static boolean lacksCpus(SampleTable samples) {
        for (int row = 0; row < samples.size(); row++) {
            if (samples.cpu(row) != SampleTable.NO_CPU) {
                return false;
            }
        }
        return samples.size() > 0;
    }

    public static void checkTransforms(Terminal terminal, Analysis analysis) {
        for (Transform transform : analysis.query().shape().transforms()) {
            if (analysis.functions().targetsOf(transform).isEmpty()) {
                terminal.note("warning: " + transform.kind().flag() + " "
                        + transform.target().text()
                        + " names nothing in this recording; offbox report lists the names.");
            }
        }
    }

    private void transform(Transform.Kind kind, String label, String description) {
        transforms.add(options.text(kind.flag(), label, description).repeatable());
    }

    /** In the order in which they were typed, since each acts on the result of the one before. */
    private List<Transform> transforms() {
        List<Transform> found = new ArrayList<>();
        int[] used = new int[transforms.size()];
        for (Option option : options.given) {
            int kind = transforms.indexOf(option);
            if (kind >= 0) {
                found.add(Transform.parse(
                        Transform.Kind.values()[kind], option.texts().get(used[kind]++)));
            }
        }
        return found;
    }

    /** A comma that belongs to a name has a backslash before it. */
    private static Set<String> names(Option option) {
        Set<String> names = new HashSet<>();
        for (String value : option.texts()) {
            for (String name : value.split("(?<!\\\\),", -1)) {
                names.add(name.replace("\\,", ","));
            }
        }
        return names;
    }

    private static Set<Integer> ids(Option option) {
        Set<Integer> ids = new HashSet<>();
        for (String item : option.items()) {
            ids.add(option.integerOf(item, -1, Integer.MAX_VALUE));
        }
        return ids;
    }

    private Set<Integer> cpus() {
        Set<Integer> found = new HashSet<>();
        for (String item : cpus.items()) {
            int dash = item.indexOf('-', 1);
            int first = cpus.integerOf(dash < 0 ? item : item.substring(0, dash), -1, Short.MAX_VALUE);
            int last = dash < 0 ? first : cpus.integerOf(item.substring(dash + 1), first, Short.MAX_VALUE);
            for (int cpu = first; cpu <= last; cpu++) {
                found.add(cpu);
            }
        }
        return found;
    }

    static TimeRange timeRange(Option time) {
        if (!time.isSet()) {
            return TimeRange.ALL;
        }
        List<String> ends = time.items();
        if (ends.size() != 2) {
            throw time.invalid(time.text(""), "two numbers of seconds such as 1.5,3 or 1.5, or ,3");
        }
        long from = nanos(time, ends.get(0), NANOS_PER_SECOND, TimeRange.NO_START);
        long to = nanos(time, ends.get(1), NANOS_PER_SECOND, TimeRange.NO_END);
        if (to < from) {
            throw time.invalid(time.text(""), "the earlier time first");
        }
        return new TimeRange(from, to);
    }

    private DurationRange durations() {
        if (!duration.isSet()) {
            return DurationRange.ALL;
        }
        List<String> ends = duration.items();
        long min = nanos(duration, ends.get(0), NANOS_PER_MILLISECOND, 0);
        long max = nanos(duration, ends.size() > 1 ? ends.get(1) : "", NANOS_PER_MILLISECOND, Long.MAX_VALUE);
        if (ends.size() > 2 || min < 0 || max < min) {
            throw duration.invalid(
                    duration.text(""), "a least number of milliseconds, and perhaps a greatest after a comma");
        }
        return new DurationRange(min, max);
    }

    private static long nanos(Option option, String text, double unit, long ifEmpty) {
        return text.isEmpty() ? ifEmpty : Math.round(option.numberOf(text) * unit);
    }

    public static @Nullable String regex(Option option) {
        String regex = option.text();
        String problem = regex == null ? null : FunctionSearch.problemOf(regex);
        if (problem != null) {
            throw new UsageException(
                    option.name() + " \"" + regex + "\" is not a regular expression: " + problem + ".");
        }
        return regex;
    }
}
