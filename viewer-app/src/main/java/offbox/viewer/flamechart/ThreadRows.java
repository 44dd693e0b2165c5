package offbox.viewer.flamechart;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import offbox.analysis.query.Measure;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.RecordedThread;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/** One thread's samples and intervals in time order, so that what it did at any moment is a binary search away. */
final class ThreadRows {
    /** Spans that nest deeper than this are left out. */
    private static final int MOST_LEVELS = 12;

    /** Intervals of one kind that do not overlap. */
    record Lane(IntervalTable table, IntArrayList rows) {
        /** The place of the last one that began at or before a time, or -1. */
        int placeAt(long time) {
            return lastAtOrBefore(rows, table::start, time);
        }

        int row(int place) {
            return rows.getInt(place);
        }
    }

    /** Its entries among the profile's threads, one for each of its names. */
    final IntArrayList entries = new IntArrayList();

    final IntArrayList samples = new IntArrayList();
    /** In the order of the profile's tables, and for each the outermost first. */
    final List<Lane> lanes = new ArrayList<>();

    /** The threads that have any rows. It takes time that grows with the profile. */
    static List<ThreadRows> of(Profile profile, @Nullable Measure activity) {
        Map<Integer, ThreadRows> byTask = new LinkedHashMap<>();
        ThreadRows[] ofEntry = new ThreadRows[profile.threads().size()];
        for (int entry = 0; entry < ofEntry.length; entry++) {
            ofEntry[entry] = byTask.computeIfAbsent(profile.threads().get(entry).task(), task -> new ThreadRows());
            ofEntry[entry].entries.add(entry);
        }
        SampleTable samples = profile.samples();
        for (int row = 0; row < samples.size(); row++) {
            if (activity != null && activity.sums(samples.event(row))) {
                ofEntry[samples.thread(row)].samples.add(row);
            }
        }
        for (IntervalTable table : profile.intervals()) {
            for (int row = 0; row < table.size(); row++) {
                if (table.length(row) > 0 && table.extent(row) != Extent.TOTAL) {
                    ofEntry[table.thread(row)].add(table, row);
                }
            }
        }
        return byTask.values().stream()
                .filter(thread -> !thread.samples.isEmpty() || !thread.lanes.isEmpty())
                .toList();
    }

    /** Under its last name. */
    RecordedThread thread(Profile profile) {
        return profile.threads().get(entries.getInt(entries.size() - 1));
    }

    /** The place of the last of some rows whose time is not after {@code time}, or -1. */
    static int lastAtOrBefore(IntArrayList rows, IntToLongFunction timeOfRow, long time) {
        int low = 0;
        int high = rows.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (timeOfRow.applyAsLong(rows.getInt(middle)) <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - 1;
    }

    private void add(IntervalTable table, int row) {
        int levels = 0;
        for (int at = 0; at < lanes.size(); at++) {
            Lane lane = lanes.get(at);
            if (lane.table().kind() == table.kind()) {
                // Only spans nest. A call whose exit was lost must not push the later ones down.
                boolean nests =
                        table.kind() != IntervalKind.SYSCALL && !table.kind().isOffCpu();
                if (!nests || table.end(lane.row(lane.rows().size() - 1)) <= table.start(row)) {
                    lane.rows().add(row);
                    return;
                }
                levels++;
            }
        }
        if (levels < MOST_LEVELS) {
            lanes.add(new Lane(table, IntArrayList.of(row)));
        }
    }
}
