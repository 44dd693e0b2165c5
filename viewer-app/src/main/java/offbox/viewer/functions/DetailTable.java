package offbox.viewer.functions;

import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Column;
import offbox.viewer.table.Tables;
import offbox.viewer.tree.LinkedTable;
import offbox.viewer.widgets.Labels;

/** One of the small tables beside the flat one. It finds and sorts its rows off the UI thread. */
final class DetailTable {
    final LinkedTable<FlatRow> table;
    private final LatestJob job = new LatestJob();
    private Callable<List<FlatRow>> source = List::of;

    DetailTable(RecordingState state, String name, String whenEmpty, List<Column<FlatRow>> columns, String sortedBy) {
        table = new LinkedTable<>(state, name, this::fill);
        table.setColumns(columns, sortedBy);
        table.view().setTableMenuButtonVisible(false);
        table.view().setPlaceholder(Labels.wrapping(whenEmpty, "muted"));
    }

    void show(Callable<List<FlatRow>> source) {
        this.source = source;
        fill();
    }

    private void fill() {
        Callable<List<FlatRow>> rows = source;
        Comparator<FlatRow> order = Tables.order(table.view());
        job.submit(() -> rows.call().stream().sorted(order).toList(), sorted -> {
            table.setRows(sorted, -1);
            table.view().scrollTo(0);
        });
    }
}
