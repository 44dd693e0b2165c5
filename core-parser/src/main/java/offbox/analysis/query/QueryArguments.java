package offbox.analysis.query;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKey;
import offbox.profile.LabelKeys;
import org.jspecify.annotations.Nullable;

/** Spells a query as command-line arguments. */
final class QueryArguments {
    private static final int SECONDS = 9;
    private static final int MILLISECONDS = 6;

    private final List<String> flags = new ArrayList<>();

    private QueryArguments() {}

    static List<String> of(Query query) {
        QueryArguments out = new QueryArguments();
        CostKind cost = query.cost();
        out.value("--cost", cost == null ? null : cost.flag());
        out.value("--event", query.event());
        out.threads(query.filter().threads());
        out.filter(query.filter());
        out.labels(query.filter(), true);
        out.durations(query.filter());
        out.labels(query.filter(), false);
        out.shape(query.shape());
        return List.copyOf(out.flags);
    }

    private void threads(ThreadFilter threads) {
        list("--pid", threads.pids());
        list("--tid", threads.tids());
        for (String comm : threads.comms()) {
            value("--comm", comm.replace(",", "\\,"));
        }
        list("--exclude-pid", threads.excludedPids());
        list("--exclude-tid", threads.excludedTids());
    }

    private void filter(Filter filter) {
        list("--cpu", filter.cpus());
        TimeRange time = filter.time();
        if (!time.isAll()) {
            value("--time", decimal(time.fromNanos(), SECONDS) + "," + decimal(time.toNanos(), SECONDS));
        }
        value("--focus", filter.focus());
        value("--ignore", filter.ignore());
    }

    private void labels(Filter filter, boolean withValues) {
        for (LabelFilter label : filter.labels()) {
            LabelKey.Flag flag = label.key().flag();
            if (flag == null || withValues == label.values().isEmpty()) {
                continue;
            }
            switch (flag.match()) {
                case PRESENT, ABSENT -> flags.add(flag.name());
                case NAMES ->
                    list(
                            flag.name(),
                            label.values().stream()
                                    .map(name -> name.replace(",", "\\,"))
                                    .toList());
                case PATTERN -> label.values().forEach(pattern -> value(flag.name(), pattern));
            }
        }
    }

    private void durations(Filter filter) {
        if (filter.withinSpans() && !filter.has(LabelKeys.SPAN_NAME)) {
            value("--span", Filter.ANY_SPAN);
        }
        for (IntervalKind kind : IntervalKind.values()) {
            DurationRange duration = filter.duration(kind);
            // With --span, the one --duration is the span's.
            if (!duration.isAll() && (kind == IntervalKind.SPAN || !filter.withinSpans())) {
                String max = decimal(duration.maxNanos(), MILLISECONDS);
                value("--duration", decimal(duration.minNanos(), MILLISECONDS) + (max.isEmpty() ? "" : "," + max));
            }
        }
    }

    private void shape(Shape shape) {
        toggle("--no-inline", !shape.inlined());
        toggle("--no-kernel", !shape.kernel());
        toggle("--no-runtime", !shape.runtime());
        MyCode myCode = shape.myCode();
        flags.addAll(myCode == null ? List.of() : myCode.flags());
        for (Transform transform : shape.transforms()) {
            value(transform.kind().flag(), transform.target().text());
        }
        value("--split", shape.split().isNone() ? null : shape.split().flag());
    }

    private void toggle(String flag, boolean set) {
        if (set) {
            flags.add(flag);
        }
    }

    private void value(String flag, @Nullable String value) {
        if (value != null && value.startsWith("-")) {
            flags.add(flag + "=" + value);
        } else if (value != null) {
            flags.add(flag);
            flags.add(value);
        }
    }

    private void list(String flag, Collection<?> values) {
        StringJoiner joined = new StringJoiner(",");
        for (Object value : values) {
            joined.add(value.toString());
        }
        value(flag, values.isEmpty() ? null : joined.toString());
    }

    /** An open end is left empty. */
    private static String decimal(long nanos, int scale) {
        return nanos == Long.MIN_VALUE || nanos == Long.MAX_VALUE
                ? ""
                : BigDecimal.valueOf(nanos, scale).stripTrailingZeros().toPlainString();
    }
}
