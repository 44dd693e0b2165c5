package offbox.viewer.intervals;

import java.util.Objects;
import javafx.scene.paint.Color;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.CodePlace;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.intervals.IntervalOrders;
import offbox.analysis.intervals.IntervalText;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.text.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Palette;

/**
 * What the parts of the pane know of one profile's intervals of one kind, whatever the filter.
 *
 * @param withIdle whether the waits of threads that have nothing to do are listed
 */
record IntervalData(
        Analyzer analyzer,
        IntervalTable table,
        DurationIndex index,
        IntervalOrders orders,
        IntervalText text,
        boolean withIdle) {
    /** The names that took the most time have a colour each; the rest share the next one. */
    static final int OWN_COLOURS = 7;

    /** Takes time that grows with the profile. */
    static IntervalData of(Analyzer analyzer, IntervalKind kind) {
        Profile profile = analyzer.profile();
        IntervalTable table = profile.intervals(kind);
        return new IntervalData(
                analyzer,
                table,
                new DurationIndex(table),
                new IntervalOrders(profile, kind),
                IntervalText.of(profile, kind),
                false);
    }

    IntervalData showingIdle(boolean shown) {
        return new IntervalData(analyzer, table, index, orders, text, shown);
    }

    /** The shared query as this pane asks it. */
    Query asked(Query query) {
        return kind() == IntervalKind.WAIT ? query.withFilter(query.filter().withoutIdle(!withIdle)) : query;
    }

    Profile profile() {
        return analyzer.profile();
    }

    IntervalKind kind() {
        return table.kind();
    }

    /** Remembered by the analyzer, since both charts and the table ask at once. */
    SelectedIntervals select(Query query) {
        return analyzer.intervals(asked(query), kind());
    }

    /** Rows of a profile that has since been replaced mean nothing to the other panes. */
    void selectIn(RecordingState state, int row) {
        if (analyzer.equals(state.analyzer())) {
            state.select(Selection.ofInterval(profile(), kind(), row));
        }
    }

    int selectedIn(RecordingState state) {
        return analyzer.equals(state.analyzer()) ? state.selection().row(kind()) : Selection.NOTHING;
    }

    int rank(int row) {
        return index.rank(table().nameId(row));
    }

    static Color colour(Palette palette, int rank) {
        return palette.series(Math.min(rank, OWN_COLOURS));
    }

    long sinceStart(int row) {
        return table().start(row) - profile().startNanos();
    }

    static String seconds(long nanos) {
        return Units.fixed(nanos / 1e9, 6) + " s";
    }

    String threadName(int thread) {
        RecordedThread named = profile().threads().get(thread);
        return named.name() + " (" + named.tid() + ")";
    }

    String caller(int row) {
        return CodePlace.of(profile(), table.stack(row)).name();
    }

    String targetOrLock(int row) {
        String lock = table.label(LabelKeys.LOCK).text(row);
        return lock != null
                ? lock
                : Objects.requireNonNullElse(table.label(LabelKeys.TARGET).text(row), "");
    }
}
