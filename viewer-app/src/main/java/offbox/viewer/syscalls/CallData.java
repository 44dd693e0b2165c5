package offbox.viewer.syscalls;

import javafx.scene.paint.Color;
import offbox.analysis.Analyzer;
import offbox.analysis.intervals.Callers;
import offbox.analysis.intervals.DurationIndex;
import offbox.analysis.intervals.IntervalOrders;
import offbox.analysis.intervals.Intervals;
import offbox.analysis.intervals.SyscallText;
import offbox.analysis.query.Query;
import offbox.analysis.rows.Memo;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SyscallTable;
import offbox.text.Units;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Palette;

/** What the parts of the pane know of one profile's calls, whatever the filter. */
record CallData(
        Analyzer analyzer, DurationIndex index, IntervalOrders orders, SyscallText text, Memo<Intervals> recent) {
    /** The names that took the most time have a colour each; the rest share the next one. */
    static final int OWN_COLOURS = 7;

    /** Takes time that grows with the profile. */
    static CallData of(Analyzer analyzer) {
        Profile profile = analyzer.profile();
        return new CallData(
                analyzer,
                new DurationIndex(profile.syscalls()),
                new IntervalOrders(profile),
                new SyscallText(profile),
                new Memo<>(3));
    }

    Profile profile() {
        return analyzer.profile();
    }

    SyscallTable table() {
        return profile().syscalls();
    }

    /** Both charts and the table ask at once, and mostly for the same. */
    Intervals select(Query query) {
        synchronized (recent) {
            var key = Memo.key(query);
            Intervals known = recent.get(key);
            return known != null ? known : recent.put(key, Intervals.select(analyzer, query));
        }
    }

    /** Rows of a profile that has since been replaced mean nothing to the other panes. */
    void selectIn(RecordingState state, int row) {
        if (analyzer.equals(state.analyzer())) {
            state.select(Selection.ofSyscall(profile(), row));
        }
    }

    int selectedIn(RecordingState state) {
        return analyzer.equals(state.analyzer()) ? state.selection().syscall() : Selection.NOTHING;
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
        int function = Callers.of(profile(), row);
        return function == Callers.NONE
                ? ""
                : profile().stacks().functions().get(function).name();
    }
}
