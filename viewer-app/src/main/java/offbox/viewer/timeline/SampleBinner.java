package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.Arrays;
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
    static final int NO_SAMPLE = -1;

    private final SampleTable samples;
    private final long origin;
    private final SampleLayers layers;
    private final boolean perCpu;

    /** By thread, or by CPU plus one. */
    private final int[] groupOfKey;

    private final List<List<Bars>> barsOfGroup = new ArrayList<>();
    private final Map<List<Bars>, Integer> groups = new HashMap<>();

    /** The time that a sample is spread over. */
    private long nanos = 1;

    /** @param barsOf the bars on which a thread counts, or a CPU if those are listed */
    SampleBinner(TrackList tracks, SampleLayers layers, IntFunction<List<Bars>> barsOf) {
        TimelineCounts counts = tracks.counts;
        this.layers = layers;
        samples = counts.profile.samples();
        origin = counts.profile.startNanos();
        perCpu = tracks.perCpu();
        // The filter reads the spans on first use, which must not be a hover on the UI thread.
        layers.filter.judgesLabels();
        groupOfKey = new int[BinSums.keyCount(tracks)];
        Arrays.setAll(groupOfKey, key -> groupOf(barsOf.apply(perCpu ? key - 1 : key)));
    }

    private int groupOf(List<Bars> counted) {
        return groups.computeIfAbsent(counted, added -> {
            barsOfGroup.add(added);
            return barsOfGroup.size() - 1;
        });
    }

    /** Each sample goes to the bin in which it was taken. What the filter leaves out is all less what it keeps. */
    void sum(Bars bins) {
        BinSums how = new BinSums(
                origin + bins.start,
                bins.binNanos,
                bins.count,
                perCpu,
                groupOfKey,
                barsOfGroup.size(),
                layers.ofStacks);
        long[] kept = layers.keptSamples().sum(how);
        long[] all = layers.key.counts().analyzer.unfiltered(layers.measure).sum(how);
        for (int bin = 0; bin < bins.count; bin++) {
            for (int group = 0; group < barsOfGroup.size(); group++) {
                moveToBars(bin, barsOfGroup.get(group), how.placeOf(bin, group), kept, all);
            }
        }
    }

    private static void moveToBars(int bin, List<Bars> counting, int place, long[] kept, long[] all) {
        for (int layer = 0; layer < SampleLayers.EXCLUDED; layer++) {
            for (int index = 0; all[place + layer] != 0 && index < counting.size(); index++) {
                counting.get(index).add(bin, layer, (double) kept[place + layer]);
                counting.get(index)
                        .add(bin, SampleLayers.EXCLUDED, (double) (all[place + layer] - kept[place + layer]));
            }
        }
    }

    /** Each sample is shared among the bins that {@code spread} nanoseconds around it cover. */
    void spread(Bars bins, long spread) {
        nanos = spread;
        int end = samples.firstRowAtOrAfter(origin + bins.time(bins.count) + nanos);
        for (int row = samples.firstRowAtOrAfter(origin + bins.time(0) - nanos); row < end; row++) {
            if (layers.measure.sums(samples.event(row))) {
                int layer = layers.filter.keepsSample(row)
                        ? layers.ofStacks[samples.stack(row) + 1]
                        : SampleLayers.EXCLUDED;
                for (Bars bars : barsOf(row)) {
                    bars.spread(samples.time(row) - origin, nanos, layer, (double) samples.period(row));
                }
            }
        }
    }

    /** The last row of the samples in a bin, and rather one that passes the filter; else {@link #NO_SAMPLE}. */
    int lastSample(Bars bars, int bin) {
        int first = samples.firstRowAtOrAfter(origin + bars.time(bin) - nanos + nanos / 2 + 1);
        boolean anyPasses = bars.upTo(bin, SampleLayers.EXCLUDED - 1) > 0;
        boolean anyExcluded = bars.cost(bin, SampleLayers.EXCLUDED) > 0;
        if (!anyPasses && !anyExcluded) {
            return NO_SAMPLE;
        }
        int excluded = NO_SAMPLE;
        for (int row = samples.firstRowAtOrAfter(origin + bars.time(bin + 1) + nanos / 2) - 1; row >= first; row--) {
            if (barsOf(row).contains(bars) && layers.measure.sums(samples.event(row))) {
                if (!anyPasses || layers.filter.keepsSample(row)) {
                    return row;
                }
                excluded = Math.max(excluded, row);
            }
        }
        return excluded;
    }

    private List<Bars> barsOf(int row) {
        return barsOfGroup.get(groupOfKey[BinSums.keyOf(samples, row, perCpu)]);
    }
}
