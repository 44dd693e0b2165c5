package offbox.viewer.syscalls;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import offbox.analysis.intervals.IntervalOrders;
import offbox.analysis.intervals.Intervals;
import offbox.analysis.intervals.SyscallText;
import offbox.profile.SyscallTable;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.table.PagedTable;
import offbox.viewer.table.Tables;
import org.jspecify.annotations.Nullable;

/** Every chosen call on a line of its own. An item is a row of the system call table, boxed only when it is shown. */
final class CallList implements CallTable {
    private static final Map<String, IntervalOrders.Key> SORT_KEYS = Map.of(
            "Time",
            IntervalOrders.Key.START,
            "Thread",
            IntervalOrders.Key.THREAD,
            "System call",
            IntervalOrders.Key.NAME,
            "Result",
            IntervalOrders.Key.RESULT,
            "Duration",
            IntervalOrders.Key.DURATION);

    private final RecordingState state;
    private final CallData data;
    private final TableView<Integer> view;
    private final PagedTable<Integer> pages;
    private final LatestJob sortJob = new LatestJob();
    private final LatestJob findJob = new LatestJob();
    private @Nullable Intervals shown;

    CallList(RecordingState state, CallData data, Runnable refresh) {
        this.state = state;
        this.data = data;
        view = Tables.table("System calls", columns());
        pages = new PagedTable<>(view);
        view.setId("call-list");
        view.getColumns().forEach(column -> column.setSortable(SORT_KEYS.containsKey(column.getText())));
        Tables.sortInBackground(view, refresh);
        view.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (row != null && row != data.selectedIn(state)) {
                data.selectIn(state, row);
            }
        });
    }

    private List<Column<Integer>> columns() {
        SyscallTable table = data.table();
        SyscallText text = data.text();
        return List.of(
                Column.<Integer>number("Time", data::sinceStart, CallData::seconds)
                        .width(96),
                Column.<Integer>text("Thread", row -> data.threadName(table.thread(row)))
                        .width(128),
                CallColumns.name(data, Integer::intValue),
                Column.<Integer>text("Arguments", text::arguments)
                        .styled("muted")
                        .width(200)
                        .grow(),
                CallColumns.marked(
                        Column.<Integer>text("Result", this::result).width(128), this::result, table::failed),
                Column.<Integer>text("Duration", text::duration)
                        .exported(row -> CallColumns.exported(table.duration(row)))
                        .styled("numeric")
                        .width(88),
                Column.<Integer>text("Made by", data::caller).width(140));
    }

    private String result(int row) {
        return data.table().hasResult(row)
                ? data.text().result(row)
                : data.text().remark(row);
    }

    @Override
    public TableView<Integer> view() {
        return view;
    }

    @Override
    public Node node() {
        return pages;
    }

    @Override
    public void show(Intervals calls) {
        TableColumn<Integer, ?> column =
                view.getSortOrder().isEmpty() ? null : view.getSortOrder().get(0);
        IntervalOrders.Key key = column == null
                ? IntervalOrders.Key.START
                : SORT_KEYS.getOrDefault(column.getText(), IntervalOrders.Key.START);
        boolean descending = column != null && column.getSortType() == TableColumn.SortType.DESCENDING;
        sortJob.submit(() -> column == null ? calls : data.orders().sort(calls, key, descending), sorted -> {
            shown = sorted;
            pages.show(asList(sorted));
            showSelection();
        });
    }

    /** Brings the call that another pane has selected into view. */
    void showSelection() {
        Intervals calls = shown;
        int row = data.selectedIn(state);
        findJob.cancel();
        if (calls == null
                || Integer.valueOf(row).equals(view.getSelectionModel().getSelectedItem())) {
            return;
        }
        findJob.submit(() -> calls.indexOf(row), index -> {
            view.getSelectionModel().clearSelection();
            if (index >= 0) {
                pages.select(index);
            }
        });
    }

    private static List<Integer> asList(Intervals calls) {
        return new AbstractList<>() {
            @Override
            public Integer get(int index) {
                return calls.row(index);
            }

            @Override
            public int size() {
                return calls.size();
            }
        };
    }
}
