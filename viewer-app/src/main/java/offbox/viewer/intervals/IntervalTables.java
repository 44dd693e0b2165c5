package offbox.viewer.intervals;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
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
final class IntervalTables extends BorderPane {
    private enum Layout {
        BY_NAME,
        BY_THREAD,
        EACH_CALL
    }

    private record Chosen(SelectedIntervals calls, String summary) {}

    private final RecordingState state;
    private final ObjectProperty<Layout> layout = new SimpleObjectProperty<>(Layout.BY_NAME);
    private final Map<Layout, IntervalListing> tables = new EnumMap<>(Layout.class);
    private final IntervalControls filters;
    private final Label summary = Labels.of("", "muted", "small-text");
    private final LatestJob job = new LatestJob();
    private @Nullable IntervalData data;
    private @Nullable SelectedIntervals calls;

    IntervalTables(RecordingState state, IntervalKind kind) {
        this.state = state;
        filters = new IntervalControls(state, kind);
        summary.setId("call-summary");
        setMinSize(0, 0);
        setTop(new PaneToolbar(
                new Segmented<>("Table", layout)
                        .option(Layout.BY_NAME, "By name")
                        .option(Layout.BY_THREAD, "By thread")
                        .option(Layout.EACH_CALL, "Each " + kind.noun()),
                filters,
                PaneToolbar.spacer(),
                summary,
                Buttons.icon(Feather.DOWNLOAD, "Export the table as CSV", this::export)));
        layout.addListener((property, old, chosen) -> showTable());
    }

    void update(IntervalData current) {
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
        if (tables.get(layout.get()) instanceof IntervalList list) {
            list.showSelection();
        }
    }

    private static Chosen summarized(SelectedIntervals calls) {
        long total = 0;
        int failed = 0;
        for (int index = 0; index < calls.size(); index++) {
            total += Math.max(0, calls.table().duration(calls.row(index)));
            failed += calls.table().failed(calls.row(index)) ? 1 : 0;
        }
        IntervalKind kind = calls.table().kind();
        return new Chosen(
                calls,
                Units.count(calls.size(), kind.noun()) + " · "
                        + (kind.canFail() ? Units.count(failed) + " failed · " : "") + Units.duration(total));
    }

    private void showTable() {
        IntervalData current = data;
        if (current != null && calls != null) {
            IntervalListing table = tables.computeIfAbsent(layout.get(), wanted -> create(wanted, current));
            table.view()
                    .setPlaceholder(Labels.of(
                            calls.size() == 0
                                    ? "No " + current.kind().title().toLowerCase(Locale.ROOT) + " passes the filters."
                                    : "",
                            "muted"));
            table.show(calls);
            setCenter(table.node());
        }
    }

    private IntervalListing create(Layout wanted, IntervalData current) {
        return wanted == Layout.EACH_CALL
                ? new IntervalList(state, current, this::showTable)
                : new StatisticsTable(
                        state,
                        current,
                        wanted == Layout.BY_THREAD,
                        this::showTable,
                        () -> layout.set(Layout.EACH_CALL));
    }

    private void export() {
        IntervalListing table = tables.get(layout.get());
        if (table != null) {
            Tables.exportCsv(table.view());
        }
    }
}
