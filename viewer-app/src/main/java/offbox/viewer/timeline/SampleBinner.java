package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.profile.SampleTable;

/**
 * Sums samples into the bars of the tracks in sight. A sample counts on up to three tracks. Threads or CPUs that count
 * on the same ones form a group, so that the loop over millions of samples adds each only once.
 */
final class SampleBinner {
    private final SampleTable samples;
    private final long origin;
    private final Tint tint;
    private final boolean perCpu;
    /** By thread, or by CPU plus one. */
    private final int[] groupOf;

    private final List<List<Bars>> barsOfGroup = new ArrayList<>();

    /** @param bars those of the request's tracks */
    SampleBinner(TimelinePicture.Request request, Tint tint, Bars[] bars) {
        TrackList tracks = request.tracks();
        this.tint = tint;
        samples = tracks.census.profile.samples();
        origin = tracks.census.profile.startNanos();
        perCpu = tracks.perCpu();
        groupOf = new int[tracks.keyCount() + (perCpu ? 1 : 0)];
        Map<List<Bars>, Integer> groups = new HashMap<>();
        for (int key = 0; key < groupOf.length; key++) {
            List<Bars> counted = new ArrayList<>(3);
            int process = perCpu ? TrackList.NONE : tracks.process(key);
            for (int track : new int[] {tracks.own(key, key - 1), process, tracks.everything()}) {
                if (track >= request.first() && track < request.end()) {
                    counted.add(bars[track - request.first()]);
                }
            }
            if (groups.putIfAbsent(counted, groups.size()) == null) {
                barsOfGroup.add(counted);
            }
            groupOf[key] = groups.getOrDefault(counted, 0);
        }
    }

    /** Each sample goes to the bin in which it was taken. */
    void sum(Bars bins) {
        long[] costs = new long[barsOfGroup.size() * Tint.LAYERS];
        int[] lastRows = new int[costs.length];
        int row = samples.firstRowAtOrAfter(origin + bins.time(0));
        for (int bin = 0; bin < bins.count; bin++) {
            int end = samples.firstRowAtOrAfter(origin + bins.time(bin + 1));
            Arrays.fill(costs, 0);
            sumRows(row, end, costs, lastRows);
            for (int at = 0; at < costs.length; at++) {
                if (costs[at] != 0) {
                    for (Bars bars : barsOfGroup.get(at / Tint.LAYERS)) {
                        bars.add(bin, at % Tint.LAYERS, (double) costs[at], lastRows[at]);
                    }
                }
            }
            row = end;
        }
    }

    /** Each sample is shared among the bins that {@code nanos} around it cover. */
    void spread(Bars bins, long nanos) {
        int event = tint.measure.event();
        int end = samples.firstRowAtOrAfter(origin + bins.time(bins.count) + nanos);
        for (int row = samples.firstRowAtOrAfter(origin + bins.time(0) - nanos); row < end; row++) {
            if (samples.event(row) == event) {
                for (Bars bars : barsOfGroup.get(group(row))) {
                    bars.spread(samples.time(row) - origin, nanos, layer(row), (double) samples.period(row), row);
                }
            }
        }
    }

    private void sumRows(int from, int to, long[] costs, int[] lastRows) {
        int event = tint.measure.event();
        for (int row = from; row < to; row++) {
            if (samples.event(row) == event) {
                int at = group(row) * Tint.LAYERS + layer(row);
                costs[at] += samples.period(row);
                lastRows[at] = row;
            }
        }
    }

    private int group(int row) {
        return groupOf[perCpu ? Math.max(0, samples.cpu(row) + 1) : samples.thread(row)];
    }

    private int layer(int row) {
        return tint.layer(samples.thread(row), samples.cpu(row), samples.stack(row));
    }
}
