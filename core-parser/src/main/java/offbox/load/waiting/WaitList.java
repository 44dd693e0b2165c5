package offbox.load.waiting;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import offbox.profile.TimeOrder;
import offbox.profile.WaitTable;
import offbox.profile.WaitTable.Extent;
import offbox.profile.WaitTable.Kind;

/** Takes waits as they end, and puts them in order of start. */
final class WaitList {
    private final LongArrayList starts = new LongArrayList();
    /** In order of arrival, all with the start 0. */
    private final WaitTable.Builder unsorted = new WaitTable.Builder(0);

    /** Returns the builder for {@link WaitTable.Builder#resumed}. */
    WaitTable.Builder add(long start, long duration, int thread, int cpu, Kind kind, Extent extent, int stack) {
        starts.add(start);
        return unsorted.add(0, duration, thread, cpu, kind, extent, stack);
    }

    WaitTable build() {
        WaitTable rows = unsorted.build();
        WaitTable.Builder sorted = new WaitTable.Builder(rows.size());
        for (int row : TimeOrder.of(starts.elements(), starts.size())) {
            sorted.add(
                            starts.getLong(row),
                            rows.duration(row),
                            rows.thread(row),
                            rows.cpu(row),
                            rows.kind(row),
                            rows.extent(row),
                            rows.stack(row))
                    .resumed(rows.waker(row), rows.runQueueTime(row), rows.nextCpu(row));
        }
        return sorted.build();
    }
}
