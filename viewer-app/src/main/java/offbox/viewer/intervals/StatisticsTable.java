package offbox.viewer.intervals;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import javafx.scene.control.MenuItem;
import javafx.scene.shape.Line;
import offbox.analysis.findings.UsualCauses;
import offbox.analysis.intervals.Callers;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.intervals.CodePlaces;
import offbox.analysis.intervals.IntervalStatistics;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.text.Units;
import offbox.viewer.table.Column;
import offbox.viewer.widgets.Buttons;
import org.jspecify.annotations.Nullable;

/** A row for each name, for each thread's use of one, or for each function that waited. */
final class StatisticsTable extends GroupTable<IntervalStatistics> {
    private final TableLayout layout;

    StatisticsTable(Host host, TableLayout layout) {
        super(
                host,
                host.data().kind().title() + "s "
                        + layout.title(host.data().kind()).toLowerCase(Locale.ROOT),
                columns(host.data(), layout));
        this.layout = layout;
    }

    private static List<Column<Line<IntervalStatistics>>> columns(IntervalData data, TableLayout layout) {
        boolean waits = data.kind() == IntervalKind.WAIT;
        List<Column<Line<IntervalStatistics>>> columns = new ArrayList<>();
        if (layout == TableLayout.BY_THREAD) {
            columns.add(Column.<Line<IntervalStatistics>>text(
                            "Thread", line -> data.threadName(line.group().thread()))
                    .width(128));
        }
        columns.add(
                layout == TableLayout.BY_FUNCTION
                        ? Column.<Line<IntervalStatistics>>text(
                                        "Function",
                                        line -> line.group().name().isEmpty()
                                                ? "(no stack)"
                                                : line.group().name())
                                .width(210)
                        : IntervalColumns.name(data, line -> line.group().slowest()));
        columns.add(Column.<Line<IntervalStatistics>>number(
                        Units.capitalized(data.kind().noun()) + "s",
                        line -> line.group().calls(),
                        Units::count)
                .width(68));
        if (data.kind().canFail()) {
            columns.add(IntervalColumns.marked(
                    Column.<Line<IntervalStatistics>>number(
                                    "Errors", line -> line.group().errors(), Units::count)
                            .width(68),
                    line -> line.group().errors() == 0
                            ? ""
                            : Units.count(line.group().errors()),
                    line -> true));
        }
        columns.add(duration("Total", IntervalStatistics::total));
        if (layout != TableLayout.BY_THREAD) {
            columns.add(shareColumn());
        }
        for (var spread : List.of(
                duration("Min", IntervalStatistics::min),
                duration("Median", IntervalStatistics::median),
                duration("p99", IntervalStatistics::p99))) {
            columns.add(waits ? spread.hidden() : spread);
        }
        columns.add(duration("Max", IntervalStatistics::max));
        columns.add(
                switch (data.kind()) {
                    case WAIT -> causeColumn(data);
                    case SYSCALL ->
                        Column.<Line<IntervalStatistics>>text(
                                        "Slowest made by",
                                        line -> data.caller(line.group().slowest()))
                                .width(124)
                                .grow();
                    case SPAN ->
                        Column.<Line<IntervalStatistics>>text(
                                        "Slowest at",
                                        line -> IntervalData.seconds(
                                                data.sinceStart(line.group().slowest())))
                                .width(124)
                                .grow();
                });
        return columns;
    }

    private static Column<Line<IntervalStatistics>> duration(String title, ToLongFunction<IntervalStatistics> nanos) {
        return IntervalColumns.duration(title, line -> nanos.applyAsLong(line.group()));
    }

    @Override
    List<IntervalStatistics> groups(SelectedIntervals rows, Query query) {
        CodePlaces places = new CodePlaces(data.profile());
        return layout == TableLayout.BY_FUNCTION
                ? IntervalStatistics.byStack(rows, stack -> places.of(stack).name())
                : IntervalStatistics.of(rows, layout == TableLayout.BY_THREAD);
    }

    @Override
    Function<IntervalStatistics, @Nullable String> causes(Query query) {
        IntervalTable table = data.table();
        IntFunction<String> callers = callers();
        IntFunction<Object> groupOf = row ->
                layout == TableLayout.BY_FUNCTION ? callers.apply(row) : List.of(table.thread(row), table.nameId(row));
        Map<Object, String> causes = UsualCauses.of(data.analyzer(), query, layout, groupOf);
        return group -> causes.get(groupOf.apply(group.slowest()));
    }

    /** Names the function of each row, and remembers it for the row's stack. */
    private IntFunction<String> callers() {
        CodePlaces places = new CodePlaces(data.profile());
        Int2ObjectOpenHashMap<String> known = new Int2ObjectOpenHashMap<>();
        return row -> known.computeIfAbsent(
                data.table().stack(row), stack -> places.of(stack).name());
    }

    @Override
    long total(IntervalStatistics group) {
        return group.total();
    }

    @Override
    int longest(IntervalStatistics group) {
        return group.slowest();
    }

    @Override
    Query keeping(Query query, List<IntervalStatistics> groups) {
        if (layout == TableLayout.BY_FUNCTION) {
            return query.withFilter(query.filter()
                    .withFocus(anyOf(groups.stream()
                            .map(group -> CodePlace.of(
                                            data.profile(), data.table().stack(group.slowest()))
                                    .function())
                            .filter(function -> function != Callers.NONE)
                            .map(function ->
                                    data.analyzer().functions().get(function).name())
                            .toList())));
        }
        Query ofThreads = layout == TableLayout.BY_NAME
                ? query
                : query.withThreads(query.filter()
                        .threads()
                        .withTids(groups.stream()
                                .map(group -> data.profile()
                                        .threads()
                                        .get(group.thread())
                                        .tid())
                                .collect(Collectors.toSet())));
        return data.kind().nameKey().flag() == null
                ? ofThreads
                : ofThreads.withLabel(data.kind().nameKey(), names(groups));
    }

    @Override
    List<MenuItem> ownItems(List<IntervalStatistics> groups) {
        return data.kind().nameKey().flag() == null
                ? List.of()
                : List.of(Buttons.item("Hide these names", () -> hide(groups)));
    }

    private void hide(List<IntervalStatistics> groups) {
        Set<String> chosen = state.query().filter().values(data.kind().nameKey());
        Set<String> rest = new HashSet<>(chosen.isEmpty() ? data.table().names() : chosen);
        rest.removeAll(names(groups));
        // No names at all would mean every name.
        if (!rest.isEmpty()) {
            state.update(query -> query.withLabel(data.kind().nameKey(), rest));
        }
    }

    private static Set<String> names(List<IntervalStatistics> groups) {
        return groups.stream().map(IntervalStatistics::name).collect(Collectors.toSet());
    }
}
