package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import offbox.profile.SampleTable;

/**
 * Sums samples into the bars of the tracks in sight. A sample counts on several tracks. Threads or CPUs that count
 * on the same ones form a group, so that the loop over millions of samples adds each only once.
 */
final class SampleBinner {
    /** A group's sums: a set of layers, and two more for what the filters of threads and CPUs leave out. */
    private static final int PLACES = 3 * SampleLayers.LAYERS;

    private final SampleTable samples;
    private final long origin;
    private final SampleLayers layers;
    /** A sample's place among the sums is that of its thread, plus that of its CPU, plus the layer of its stack. */
    private final int[] placeOfThread;
    /** By CPU plus one. */
    private final int[] placeOfCpu;

    private final boolean[] countedEvents;
    private final boolean byLabels;

    private final List<List<Bars>> barsOfGroup = new ArrayList<>();
    private final Map<List<Bars>, Integer> groups = new HashMap<>();

    /** @param barsOf the bars on which a thread counts, or a CPU if those are listed */
    SampleBinner(TrackList tracks, SampleLayers layers, IntFunction<List<Bars>> barsOf) {
        TimelineCounts counts = tracks.counts;
        this.layers = layers;
        samples = counts.profile.samples();
        origin = counts.profile.startNanos();
        countedEvents = new boolean[counts.profile.events().size()];
        layers.measure.events().forEach(event -> countedEvents[event] = true);
        byLabels = layers.filter.judgesLabels();
        placeOfThread = new int[counts.rowsOfThread.length];
        for (int thread = 0; thread < placeOfThread.length; thread++) {
            int group = tracks.perCpu() ? 0 : groupOf(barsOf.apply(thread));
            placeOfThread[thread] = group * PLACES + (layers.filter.keepsThread(thread) ? 0 : SampleLayers.LAYERS);
        }
        placeOfCpu = new int[counts.cpus.isEmpty() ? 1 : Collections.max(counts.cpus) + 2];
        for (int cpu = SampleTable.NO_CPU; cpu < placeOfCpu.length - 1; cpu++) {
            int group = tracks.perCpu() ? groupOf(barsOf.apply(cpu)) : 0;
            placeOfCpu[cpu + 1] = group * PLACES + (layers.filter.keepsCpu(cpu) ? 0 : SampleLayers.LAYERS);
        }
    }

    private int groupOf(List<Bars> counted) {
        return groups.computeIfAbsent(counted, added -> {
            barsOfGroup.add(added);
            return barsOfGroup.size() - 1;
        });
    }

    /** Each sample goes to the bin in which it was taken. */
    void sum(Bars bins) {
        long[] costs = new long[barsOfGroup.size() * PLACES];
        int[] lastRows = new int[costs.length];
        int row = samples.firstRowAtOrAfter(origin + bins.time(0));
        for (int bin = 0; bin < bins.count; bin++) {
            int end = samples.firstRowAtOrAfter(origin + bins.time(bin + 1));
            sumRows(row, end, costs, lastRows);
            moveToBars(bin, costs, lastRows);
            row = end;
        }
    }

    /** Each sample is shared among the bins that {@code nanos} around it cover. */
    void spread(Bars bins, long nanos) {
        int end = samples.firstRowAtOrAfter(origin + bins.time(bins.count) + nanos);
        for (int row = samples.firstRowAtOrAfter(origin + bins.time(0) - nanos); row < end; row++) {
            if (countedEvents[samples.event(row)]) {
                int place = placeOf(row);
                for (Bars bars : barsOfGroup.get(place / PLACES)) {
                    bars.spread(samples.time(row) - origin, nanos, layerAt(place), (double) samples.period(row), row);
                }
            }
        }
    }

    private void sumRows(int from, int to, long[] costs, int[] lastRows) {
        for (int row = from; row < to; row++) {
            if (countedEvents[samples.event(row)]) {
                int at = placeOf(row);
                costs[at] += samples.period(row);
                lastRows[at] = row;
            }
        }
    }

    private void moveToBars(int bin, long[] costs, int[] lastRows) {
        for (int place = 0; place < costs.length; place++) {
            if (costs[place] != 0) {
                for (Bars bars : barsOfGroup.get(place / PLACES)) {
                    bars.add(bin, layerAt(place), (double) costs[place], lastRows[place]);
                }
                costs[place] = 0;
            }
        }
    }

    private int placeOf(int row) {
        return placeOfThread[samples.thread(row)]
                + placeOfCpu[Math.max(0, samples.cpu(row) + 1)]
                + (!byLabels || layers.filter.keepsLabelsOf(row)
                        ? layers.layerOf(samples.stack(row))
                        : SampleLayers.EXCLUDED);
    }

    private static int layerAt(int place) {
        return Math.min(SampleLayers.EXCLUDED, place % PLACES);
    }
}
