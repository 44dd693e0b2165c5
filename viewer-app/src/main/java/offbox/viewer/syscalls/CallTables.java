package offbox.viewer.syscalls;

import java.util.EnumMap;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import offbox.analysis.intervals.Intervals;
import offbox.analysis.query.Query;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.table.Tables;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The lower half of the pane: the filters, and one of three tables of the calls that pass them. */
final class CallTables extends BorderPane {
    private enum Kind {
        BY_NAME,
        BY_THREAD,
        EACH_CALL
    }

    private record Chosen(Intervals calls, String summary) {}

    private final RecordingState state;
    private final ObjectProperty<Kind> kind = new SimpleObjectProperty<>(Kind.BY_NAME);
    private final Map<Kind, CallTable> tables = new EnumMap<>(Kind.class);
    private final CallFilters filters;
    private final Label summary = Labels.of("", "muted", "small-text");
    private final LatestJob job = new LatestJob();
    private @Nullable CallData data;
    private @Nullable Intervals calls;

    CallTables(RecordingState state) {
        this.state = state;
        filters = new CallFilters(state);
        summary.setId("call-summary");
        setMinSize(0, 0);
        setTop(new PaneToolbar(
                new Segmented<>("Table", kind)
                        .option(Kind.BY_NAME, "By name")
                        .option(Kind.BY_THREAD, "By thread")
                        .option(Kind.EACH_CALL, "Each call"),
                filters,
                PaneToolbar.spacer(),
                summary,
                Buttons.icon(Feather.DOWNLOAD, "Export the table as CSV", this::export)));
        kind.addListener((property, old, chosen) -> showTable());
    }

    void update(CallData current) {
        filters.update();
        Query query = state.query();
        job.submit(() -> summarized(current.select(query)), chosen -> {
            if (!current.equals(data)) {
                tables.clear();
            }
            data = current;
            calls = chosen.calls();
            summary.setText(chosen.summary());
            showTable();
        });
    }

    void showSelection() {
        if (tables.get(kind.get()) instanceof CallList list) {
            list.showSelection();
        }
    }

    private static Chosen summarized(Intervals calls) {
        long total = 0;
        int failed = 0;
        for (int index = 0; index < calls.size(); index++) {
            total += Math.max(0, calls.table().duration(calls.row(index)));
            failed += calls.table().failed(calls.row(index)) ? 1 : 0;
        }
        return new Chosen(
                calls,
                Units.count(calls.size(), "call") + " · " + Units.count(failed) + " failed · " + Units.duration(total));
    }

    private void showTable() {
        CallData current = data;
        if (current != null && calls != null) {
            CallTable table = tables.computeIfAbsent(kind.get(), wanted -> create(wanted, current));
            table.view()
                    .setPlaceholder(Labels.of(calls.size() == 0 ? "No system call passes the filters." : "", "muted"));
            table.show(calls);
            setCenter(table.node());
        }
    }

    private CallTable create(Kind wanted, CallData current) {
        return wanted == Kind.EACH_CALL
                ? new CallList(state, current, this::showTable)
                : new StatisticsTable(
                        state, current, wanted == Kind.BY_THREAD, this::showTable, () -> kind.set(Kind.EACH_CALL));
    }

    private void export() {
        CallTable table = tables.get(kind.get());
        if (table != null) {
            Tables.exportCsv(table.view());
        }
    }
}
