package offbox.viewer.syscalls;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import offbox.analysis.Query;
import offbox.analysis.Units;
import offbox.analysis.syscalls.CallStatistics;
import offbox.analysis.syscalls.Calls;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Column;
import offbox.viewer.widgets.Tables;

/** A row for each system call, or for each thread's use of one. Choosing a row selects its slowest call. */
final class StatisticsTable implements CallTable {
    private final RecordingState state;
    private final CallData data;
    private final boolean byThread;
    private final Runnable showCalls;
    private final TableView<CallStatistics> view;
    private final LatestJob job = new LatestJob();
    private long total;

    StatisticsTable(RecordingState state, CallData data, boolean byThread, Runnable refresh, Runnable showCalls) {
        this.state = state;
        this.data = data;
        this.byThread = byThread;
        this.showCalls = showCalls;
        view = Tables.table(byThread ? "System calls by thread" : "System calls by name", columns());
        view.setId("call-statistics");
        Tables.sortDescending(view, byThread ? 4 : 3);
        Tables.sortInBackground(view, refresh);
        Tables.setMenuItems(view, this::menuItems);
        view.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (row != null) {
                data.selectIn(state, row.slowest());
            }
        });
        view.setRowFactory(table -> {
            TableRow<CallStatistics> row = new TableRow<>();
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

    private List<Column<CallStatistics>> columns() {
        List<Column<CallStatistics>> columns = new ArrayList<>();
        if (byThread) {
            columns.add(Column.<CallStatistics>text("Thread", row -> data.threadName(row.thread()))
                    .width(128));
        }
        columns.add(CallColumns.name(data, CallStatistics::slowest));
        columns.add(Column.number("Calls", CallStatistics::calls, Units::count).width(76));
        columns.add(CallColumns.marked(
                Column.number("Errors", CallStatistics::errors, Units::count).width(68),
                row -> row.errors() == 0 ? "" : Units.count(row.errors()),
                row -> true));
        columns.add(CallColumns.duration("Total", CallStatistics::total));
        if (!byThread) {
            columns.add(Column.share("Share", row -> Units.share(row.total(), total)));
        }
        columns.add(CallColumns.duration("Min", CallStatistics::min));
        columns.add(CallColumns.duration("Median", CallStatistics::median));
        columns.add(CallColumns.duration("p99", CallStatistics::p99));
        columns.add(CallColumns.duration("Max", CallStatistics::max));
        columns.add(Column.<CallStatistics>text("Slowest made by", row -> data.caller(row.slowest()))
                .width(124)
                .grow());
        return columns;
    }

    @Override
    public TableView<CallStatistics> view() {
        return view;
    }

    @Override
    public void show(Calls calls) {
        Comparator<CallStatistics> order = Tables.order(view);
        job.submit(
                () -> CallStatistics.of(calls, byThread).stream().sorted(order).toList(), rows -> {
                    total = rows.stream().mapToLong(CallStatistics::total).sum();
                    Tables.setRows(view, rows);
                });
    }

    private List<MenuItem> menuItems() {
        return selected().isEmpty()
                ? List.of()
                : List.of(
                        Buttons.item("List these calls", this::listSelected),
                        Buttons.item("Hide these names", this::hideSelected));
    }

    private void listSelected() {
        if (selected().isEmpty()) {
            return;
        }
        Set<Integer> tids = new HashSet<>();
        for (CallStatistics row : byThread ? selected() : List.<CallStatistics>of()) {
            tids.add(data.profile().threads().get(row.thread()).tid());
        }
        Set<String> names = selectedNames();
        state.update(query ->
                withNames(byThread ? query.withThreads(query.filter().threads().withTids(tids)) : query, names));
        showCalls.run();
    }

    private void hideSelected() {
        Set<String> chosen = state.query().filter().syscalls().names();
        Set<String> rest = new HashSet<>(chosen.isEmpty() ? data.table().names() : chosen);
        rest.removeAll(selectedNames());
        // No names at all would mean every name.
        if (!rest.isEmpty()) {
            state.update(query -> withNames(query, rest));
        }
    }

    private static Query withNames(Query query, Set<String> names) {
        return query.withSyscalls(query.filter().syscalls().withNames(names));
    }

    private Set<String> selectedNames() {
        return Set.copyOf(selected().stream().map(CallStatistics::name).toList());
    }

    private List<CallStatistics> selected() {
        return view.getSelectionModel().getSelectedItems();
    }
}
