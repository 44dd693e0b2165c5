package offbox.viewer.intervals;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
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

/** The lower half of the pane: the filters, and one of the tables of the intervals that pass them. */
final class IntervalTables extends BorderPane {
    private record Chosen(IntervalData data, Query query, SelectedIntervals calls, String summary) {}

    private final RecordingState state;
    private final ObjectProperty<TableLayout> layout;
    private final Map<TableLayout, IntervalListing> tables = new EnumMap<>(TableLayout.class);
    private final IntervalControls filters;
    private final Label summary = Labels.of("", "muted", "small-text");
    private final LatestJob job = new LatestJob();
    private @Nullable Chosen shown;

    /** @param extra stands among the actions */
    IntervalTables(RecordingState state, IntervalKind kind, IntervalControls filters, Node extra) {
        this.state = state;
        this.filters = filters;
        layout = new SimpleObjectProperty<>(TableLayout.suiting(kind, state.query()));
        Segmented<TableLayout> layouts = new Segmented<>("Table", layout);
        TableLayout.of(kind).forEach(each -> layouts.option(each, each.title(kind)));
        summary.setId("call-summary");
        setMinSize(0, 0);
        setTop(new PaneToolbar(
                layouts,
                filters,
                PaneToolbar.spacer(),
                summary,
                extra,
                Buttons.icon(Feather.DOWNLOAD, "Export the table as CSV", this::export)));
        layout.addListener((property, old, chosen) -> showTable());
        state.findings().followedProperty().addListener((property, old, finding) -> {
            if (finding != null) {
                layout.set(TableLayout.suiting(kind, finding.exhibit().query()));
            }
        });
    }

    void update(IntervalData data) {
        filters.update();
        Query query = data.asked(state.query());
        job.submit(() -> summarized(data, query), chosen -> {
            if (shown == null || !shown.data().analyzer().equals(data.analyzer())) {
                tables.clear();
            }
            shown = chosen;
            summary.setText(chosen.summary());
            showTable();
        });
    }

    void showSelection() {
        if (tables.get(layout.get()) instanceof IntervalList list) {
            list.showSelection();
        }
    }

    private static Chosen summarized(IntervalData data, Query query) {
        SelectedIntervals calls = data.select(query);
        long total = 0;
        int failed = 0;
        for (int index = 0; index < calls.size(); index++) {
            total += Math.max(0, calls.table().duration(calls.row(index)));
            failed += calls.table().failed(calls.row(index)) ? 1 : 0;
        }
        IntervalKind kind = data.kind();
        return new Chosen(
                data,
                query,
                calls,
                Units.count(calls.size(), kind.noun()) + " · "
                        + (kind.canFail() ? Units.count(failed) + " failed · " : "") + Units.duration(total));
    }

    private void showTable() {
        Chosen chosen = shown;
        if (chosen != null) {
            IntervalListing table = tables.computeIfAbsent(layout.get(), wanted -> create(wanted, chosen.data()));
            table.view().setPlaceholder(Labels.of(chosen.calls().size() == 0 ? whyNone(chosen) : "", "muted"));
            table.show(chosen.calls(), chosen.query());
            setCenter(table.node());
        }
    }

    private static String whyNone(Chosen chosen) {
        boolean idleAside = chosen.data().table().labels().has(LabelKeys.IDLE)
                && chosen.query().filter().setsIdleAside();
        return "No " + chosen.data().kind().title().toLowerCase(Locale.ROOT) + " passes the filters."
                + (idleAside ? " Idle ones are set aside." : "");
    }

    private IntervalListing create(TableLayout wanted, IntervalData data) {
        var host = new GroupTable.Host(state, data, this::showTable, () -> layout.set(TableLayout.EACH));
        return switch (wanted) {
            case BY_NAME, BY_FUNCTION, BY_THREAD -> new StatisticsTable(host, wanted);
            case BY_LOCK -> new LockTable(host);
            case BY_TARGET -> new TargetTable(host);
            case EACH -> new IntervalList(state, data, this::showTable);
        };
    }

    private void export() {
        IntervalListing table = tables.get(layout.get());
        if (table != null) {
            Tables.exportCsv(table.view());
        }
    }
}
