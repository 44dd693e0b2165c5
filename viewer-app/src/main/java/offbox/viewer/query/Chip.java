package offbox.viewer.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.LabelFilter;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.text.Units;
import org.jspecify.annotations.Nullable;

/**
 * One filter, transform or switch of a query, in words.
 *
 * @param without the query with only this taken away
 */
record Chip(String kind, String value, Query without) {
    private static final int MOST_NAMES = 3;

    static List<Chip> of(Query query, Profile profile) {
        List<Chip> chips = new ArrayList<>();
        Filter filter = query.filter();
        chips.add(new Chip("time", describe(filter.time()), query.withTime(TimeRange.ALL)));
        addThreads(chips, query, profile);
        chips.add(new Chip("CPU", list(filter.cpus(), String::valueOf), query.withFilter(filter.withCpus(Set.of()))));
        addLabels(chips, query);
        chips.add(new Chip("only", pattern(filter.focus()), query.withFilter(filter.withFocus(null))));
        chips.add(new Chip("without", pattern(filter.ignore()), query.withFilter(filter.withIgnore(null))));
        chips.removeIf(chip -> chip.without().equals(query));
        chips.addAll(ofShape(query));
        return chips;
    }

    private static void addThreads(List<Chip> chips, Query query, Profile profile) {
        ThreadFilter threads = query.filter().threads();
        IntFunction<String> process = pid -> named(profile, pid, RecordedThread::pid, RecordedThread::processName);
        IntFunction<String> thread = tid -> named(profile, tid, RecordedThread::tid, RecordedThread::name);
        chips.add(new Chip(
                "process", list(threads.pids(), process::apply), query.withThreads(threads.withPids(Set.of()))));
        chips.add(
                new Chip("thread", list(threads.tids(), thread::apply), query.withThreads(threads.withTids(Set.of()))));
        chips.add(new Chip(
                "thread", list(threads.comms(), name -> name), query.withThreads(threads.withComms(Set.of()))));
        chips.add(new Chip(
                "not process",
                list(threads.excludedPids(), process::apply),
                query.withThreads(threads.withExcludedPids(Set.of()))));
        chips.add(new Chip(
                "not thread",
                list(threads.excludedTids(), thread::apply),
                query.withThreads(threads.withExcludedTids(Set.of()))));
    }

    private static void addLabels(List<Chip> chips, Query query) {
        Filter filter = query.filter();
        for (LabelFilter label : filter.labels()) {
            if (label.key().equals(LabelKeys.IDLE)) {
                continue;
            }
            LabelKey.Flag flag = label.key().flag();
            String value = flag != null && flag.match() == LabelKey.Match.PRESENT
                    ? flag.name().substring("--".length())
                    : list(label.values(), name -> name);
            chips.add(new Chip(
                    flag == null ? label.key().name() : flag.word(), value, query.withLabel(label.key(), Set.of())));
        }
        for (IntervalKind kind : IntervalKind.values()) {
            DurationRange duration = filter.duration(kind);
            String range = duration.maxNanos() == Long.MAX_VALUE
                    ? "≥ " + Units.duration(duration.minNanos())
                    : Units.duration(duration.minNanos()) + " – " + Units.duration(duration.maxNanos());
            chips.add(new Chip(kind.noun() + "s", range, query.withDuration(kind, DurationRange.ALL)));
        }
    }

    static List<Chip> ofShape(Query query) {
        List<Chip> chips = new ArrayList<>();
        Shape shape = query.shape();
        for (Transform transform : shape.transforms()) {
            String name = transform.target().name();
            String shown = transform.kind() == Transform.Kind.COLLAPSE_BINARY
                    ? name.substring(name.lastIndexOf('/') + 1)
                    : name;
            chips.add(new Chip(transform.kind().verb(), shown, query.withShape(shape.minus(transform))));
        }
        MyCode myCode = shape.myCode();
        if (myCode != null) {
            for (FunctionRef open : myCode.unfolded()) {
                chips.add(new Chip(
                        "unfold", open.name(), query.withShape(shape.withMyCode(myCode.unfolding(open, false)))));
            }
        }
        chips.add(new Chip("hide", "inlined frames", query.withShape(shape.withInlined(true))));
        chips.add(new Chip("hide", "kernel frames", query.withShape(shape.withKernel(true))));
        chips.add(new Chip("hide", "runtime frames", query.withShape(shape.withRuntime(true))));
        chips.add(new Chip("split", describe(shape.split()).replace("Split ", ""), query.withSplit(Split.NONE)));
        chips.removeIf(chip -> chip.without().equals(query));
        return chips;
    }

    /** With enough decimals to tell the ends apart. */
    private static String describe(TimeRange time) {
        boolean open = time.fromNanos() == TimeRange.NO_START || time.toNanos() == TimeRange.NO_END;
        double length = open ? 1e9 : Math.max(1, (double) time.toNanos() - (double) time.fromNanos());
        int decimals = (int) Math.max(2, Math.min(9, 10 - Math.floor(Math.log10(length))));
        String from = Units.fixed((double) time.fromNanos() / 1e9, decimals);
        String to = Units.fixed((double) time.toNanos() / 1e9, decimals);
        if (time.fromNanos() == TimeRange.NO_START) {
            return "until " + to + " s";
        }
        return time.toNanos() == TimeRange.NO_END ? "from " + from + " s" : from + " – " + to + " s";
    }

    private static String pattern(@Nullable String regex) {
        return regex == null ? "" : regex.replace("(?i)", "");
    }

    private static <T> String list(Set<T> values, Function<T, String> name) {
        return values.size() > MOST_NAMES
                ? name.apply(values.iterator().next()) + " and " + Units.count(values.size() - 1) + " more"
                : String.join(", ", values.stream().map(name).toList());
    }

    private static String named(
            Profile profile, int id, ToIntFunction<RecordedThread> idOf, Function<RecordedThread, String> name) {
        String last = "";
        for (RecordedThread thread : profile.threads()) {
            last = idOf.applyAsInt(thread) == id ? name.apply(thread) : last;
        }
        return (last + " " + id).strip();
    }

    static String describe(Split split) {
        Dimension by = split.by();
        if (by == null) {
            return "One root for all";
        }
        return "Split by " + (by.equals(Dimension.CPU) ? by.title() : by.title().toLowerCase(Locale.ROOT));
    }
}
