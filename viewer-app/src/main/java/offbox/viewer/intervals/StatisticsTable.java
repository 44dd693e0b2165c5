package offbox.viewer.intervals;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import offbox.analysis.intervals.IntervalStatistics;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.widgets.Buttons;

/** A row for each name, or for each thread's use of one. Choosing a row selects its slowest call. */
final class StatisticsTable implements IntervalListing {
    private final RecordingState state;
    private final IntervalData data;
    private final boolean byThread;
    private final Runnable showCalls;
    private final TableView<IntervalStatistics> view;
    private final LatestJob job = new LatestJob();
    private long total;

    StatisticsTable(RecordingState state, IntervalData data, boolean byThread, Runnable refresh, Runnable showCalls) {
        this.state = state;
        this.data = data;
        this.byThread = byThread;
        this.showCalls = showCalls;
        view = Tables.table(data.kind().title() + (byThread ? "s by thread" : "s by name"), columns());
        view.setId("call-statistics");
        Tables.sortDescending(
                view,
                view.getColumns().stream().map(TableColumn::getText).toList().indexOf("Total"));
        Tables.sortInBackground(view, refresh);
        Tables.setMenuItems(view, this::menuItems);
        view.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (row != null) {
                data.selectIn(state, row.slowest());
            }
        });
        view.setRowFactory(table -> {
            TableRow<IntervalStatistics> row = new TableRow<>();
            row.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2 && !row.isEmpty()) {
                    listSelected();
                }
            });
            return row;
        });
        view.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                listSelected();
            }
        });
    }

    private List<Column<IntervalStatistics>> columns() {
        List<Column<IntervalStatistics>> columns = new ArrayList<>();
        if (byThread) {
            columns.add(Column.<IntervalStatistics>text("Thread", row -> data.threadName(row.thread()))
                    .width(128));
        }
        columns.add(IntervalColumns.name(data, IntervalStatistics::slowest));
        columns.add(Column.number(Units.capitalized(data.kind().noun()) + "s", IntervalStatistics::calls, Units::count)
                .width(76));
        if (data.kind().canFail()) {
            columns.add(IntervalColumns.marked(
                    Column.number("Errors", IntervalStatistics::errors, Units::count)
                            .width(68),
                    row -> row.errors() == 0 ? "" : Units.count(row.errors()),
                    row -> true));
        }
        columns.add(IntervalColumns.duration("Total", IntervalStatistics::total));
        if (!byThread) {
            columns.add(Column.share("Share", row -> Units.share(row.total(), total)));
        }
        columns.add(IntervalColumns.duration("Min", IntervalStatistics::min));
        columns.add(IntervalColumns.duration("Median", IntervalStatistics::median));
        columns.add(IntervalColumns.duration("p99", IntervalStatistics::p99));
        columns.add(IntervalColumns.duration("Max", IntervalStatistics::max));
        columns.add(Column.<IntervalStatistics>text("Slowest made by", row -> data.caller(row.slowest()))
                .width(124)
                .grow());
        return columns;
    }

    @Override
    public TableView<IntervalStatistics> view() {
        return view;
    }

    @Override
    public void show(SelectedIntervals calls) {
        Comparator<IntervalStatistics> order = Tables.order(view);
        job.submit(
                () -> IntervalStatistics.of(calls, byThread).stream()
                        .sorted(order)
                        .toList(),
                rows -> {
                    total = rows.stream().mapToLong(IntervalStatistics::total).sum();
                    Tables.setRows(view, rows);
                });
    }

    private List<MenuItem> menuItems() {
        return selected().isEmpty()
                ? List.of()
                : List.of(
                        Buttons.item("List these " + data.kind().noun() + "s", this::listSelected),
                        Buttons.item("Hide these names", this::hideSelected));
    }

    private void listSelected() {
        if (selected().isEmpty()) {
            return;
        }
        Set<Integer> tids = new HashSet<>();
        for (IntervalStatistics row : byThread ? selected() : List.<IntervalStatistics>of()) {
            tids.add(data.profile().threads().get(row.thread()).tid());
        }
        Set<String> names = selectedNames();
        state.update(query ->
                withNames(byThread ? query.withThreads(query.filter().threads().withTids(tids)) : query, names));
        showCalls.run();
    }

    private void hideSelected() {
        Set<String> chosen = state.query().filter().values(data.kind().nameKey());
        Set<String> rest = new HashSet<>(chosen.isEmpty() ? data.table().names() : chosen);
        rest.removeAll(selectedNames());
        // No names at all would mean every name.
        if (!rest.isEmpty()) {
            state.update(query -> withNames(query, rest));
        }
    }

    private Query withNames(Query query, Set<String> names) {
        return query.withLabel(data.kind().nameKey(), names);
    }

    private Set<String> selectedNames() {
        return Set.copyOf(selected().stream().map(IntervalStatistics::name).toList());
    }

    private List<IntervalStatistics> selected() {
        return view.getSelectionModel().getSelectedItems();
    }
}
