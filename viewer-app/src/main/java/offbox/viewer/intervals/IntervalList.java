package offbox.viewer.intervals;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import offbox.analysis.intervals.IntervalOrders;
import offbox.analysis.intervals.IntervalText;
import offbox.analysis.intervals.SyscallText;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.IntervalActions;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.table.PagedTable;
import offbox.viewer.table.Tables;
import org.jspecify.annotations.Nullable;

/** Every chosen call on a line of its own. An item is a row of their table, boxed only when it is shown. */
final class IntervalList implements IntervalListing {
    private final Map<String, IntervalOrders.Key> sortKeys;

    private final RecordingState state;
    private final IntervalData data;
    private final TableView<Integer> view;
    private final PagedTable<Integer> pages;
    private final LatestJob sortJob = new LatestJob();
    private final LatestJob findJob = new LatestJob();
    private @Nullable SelectedIntervals shown;

    IntervalList(RecordingState state, IntervalData data, Runnable refresh) {
        this.state = state;
        this.data = data;
        sortKeys = Map.of(
                "Time",
                IntervalOrders.Key.START,
                "Thread",
                IntervalOrders.Key.THREAD,
                data.kind().title(),
                IntervalOrders.Key.NAME,
                "Result",
                IntervalOrders.Key.RESULT,
                "Duration",
                IntervalOrders.Key.DURATION);
        view = Tables.table(data.kind().title() + "s", columns());
        pages = new PagedTable<>(view);
        view.setId("call-list");
        Tables.setMenuItems(view, () -> IntervalActions.withFunction(state, view));
        view.getColumns().forEach(column -> column.setSortable(sortKeys.containsKey(column.getText())));
        Tables.sortInBackground(view, refresh);
        view.getSelectionModel().selectedItemProperty().addListener((property, old, row) -> {
            if (row != null && row != data.selectedIn(state)) {
                data.selectIn(state, row);
            }
        });
    }

    private List<Column<Integer>> columns() {
        IntervalTable table = data.table();
        IntervalText text = data.text();
        List<Column<Integer>> columns = new ArrayList<>();
        columns.add(Column.<Integer>number("Time", data::sinceStart, IntervalData::seconds)
                .width(96));
        columns.add(Column.<Integer>text("Thread", row -> data.threadName(table.thread(row)))
                .width(128));
        columns.add(IntervalColumns.name(data, Integer::intValue));
        if (text instanceof SyscallText calls) {
            Function<Integer, String> result =
                    row -> table.label(LabelKeys.RESULT).has(row)
                            ? calls.result(row)
                            : table.extent(row).remark();
            columns.add(Column.<Integer>text("Arguments", calls::arguments)
                    .styled("muted")
                    .width(120)
                    .grow());
            columns.add(IntervalColumns.marked(Column.text("Result", result).width(96), result, table::failed));
        }
        if (data.profile().has(LabelKeys.TARGET) || data.profile().has(LabelKeys.LOCK)) {
            Column<Integer> on = Column.<Integer>text("Target or lock", data::targetOrLock)
                    .width(120)
                    .grow();
            columns.add(data.kind() == IntervalKind.SPAN ? on.hidden() : on);
        }
        for (String title : text.factTitles()) {
            Column<Integer> fact = Column.<Integer>text(
                            title, row -> text.facts(row).getOrDefault(title, ""))
                    .width(140);
            columns.add(title.equals(LabelKeys.WAKER.title()) ? fact : fact.hidden());
        }
        columns.add(Column.<Integer>text("Duration", text::duration)
                .exported(row -> IntervalColumns.exported(table.duration(row)))
                .styled("numeric")
                .width(88));
        if (data.kind() != IntervalKind.SPAN) {
            columns.add(Column.<Integer>text(data.kind().isOffCpu() ? "In" : "Made by", data::caller)
                    .width(128));
        }
        return columns;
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
    public void show(SelectedIntervals calls, Query query) {
        TableColumn<Integer, ?> column =
                view.getSortOrder().isEmpty() ? null : view.getSortOrder().get(0);
        IntervalOrders.Key key = column == null
                ? IntervalOrders.Key.START
                : sortKeys.getOrDefault(column.getText(), IntervalOrders.Key.START);
        boolean descending = column != null && column.getSortType() == TableColumn.SortType.DESCENDING;
        sortJob.submit(() -> column == null ? calls : data.orders().sort(calls, key, descending), sorted -> {
            shown = sorted;
            pages.show(asList(sorted));
            showSelection();
        });
    }

    /** Brings the call that another pane has selected into view. */
    void showSelection() {
        SelectedIntervals calls = shown;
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

    private static List<Integer> asList(SelectedIntervals calls) {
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
