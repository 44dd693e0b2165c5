package offbox.viewer.timeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import offbox.analysis.ActivitySamples;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.IdSet;
import offbox.analysis.rows.RowFilter;
import offbox.analysis.rows.SelectedRows;
import offbox.profile.IntervalKind;
import org.jspecify.annotations.Nullable;

/** Decides in which layer each sample is drawn. The time filter has no say: it is drawn over the tracks. */
final class SampleLayers {
    /** The layers of a bar, from the bottom up. */
    static final int LIT_KERNEL = 0;

    static final int LIT_USER = 1;
    static final int KERNEL = 2;
    static final int USER = 3;
    static final int EXCLUDED = 4;
    static final int LAYERS = 5;

    /** @param litFunctions the functions whose stacks stand out; not to be changed */
    record Key(TimelineCounts counts, Query query, BitSet litFunctions) {
        Key {
            query = query.withTime(TimeRange.ALL);
        }
    }

    final Key key;
    final RowFilter filter;
    /** What the bars show: the periods of one event, or no event if the recording has only calls or waits. */
    final Measure measure;
    /** By stack id plus one, for samples that pass the filter. The next filter takes the same array. */
    final byte[] ofStacks;

    private final Map<IntervalKind, IdSet> keptIntervals = new ConcurrentHashMap<>();

    SampleLayers(Key key, @Nullable SampleLayers before) {
        this.key = key;
        TimelineCounts counts = key.counts();
        filter = counts.analyzer.filter(key.query());
        measure = activityOf(counts, key.query());
        boolean sameLight = before != null
                && before.key.counts().equals(counts)
                && before.key.litFunctions().equals(key.litFunctions());
        ofStacks =
                before != null && sameLight ? before.ofStacks : layersOf(counts, litStacks(counts, key.litFunctions()));
    }

    private static byte[] layersOf(TimelineCounts counts, BitSet lit) {
        byte[] layers = new byte[counts.profile.stacks().size() + 1];
        Arrays.fill(layers, (byte) USER);
        counts.kernelStacks.stream().forEach(stack -> layers[stack + 1] = KERNEL);
        lit.stream().forEach(stack -> layers[stack + 1] = (byte) (layers[stack + 1] - KERNEL));
        return layers;
    }

    /** The samples that pass the filter, at all times. */
    SelectedRows keptSamples() {
        return key.counts().analyzer.analyze(key.query().withMeasure(measure)).rows();
    }

    IdSet kept(IntervalKind kind) {
        return keptIntervals.computeIfAbsent(kind, wanted -> filter.of(wanted).keptSet());
    }

    boolean isLit(int stack) {
        return ofStacks[stack + 1] < KERNEL;
    }

    private static BitSet litStacks(TimelineCounts counts, BitSet functions) {
        return switch (functions.cardinality()) {
            case 0 -> functions;
            case 1 -> counts.analyzer.stacksThrough(functions.nextSetBit(0));
            default -> counts.analyzer.stacksThrough(functions, true);
        };
    }

    /** Without samples, the bars count calls or waits. */
    private static Measure activityOf(TimelineCounts counts, Query query) {
        Measure sampled = ActivitySamples.of(counts.analyzer, query);
        if (sampled != null) {
            return sampled;
        }
        IntervalKind kind = counts.intervals.isEmpty()
                ? IntervalKind.WAIT
                : counts.intervals.get(0).kind();
        return new Measure(
                kind.isOffCpu() ? CostKind.OFF_CPU : CostKind.SYSCALL_COUNT,
                Measure.NO_EVENT,
                null,
                kind.noun() + "s",
                kind.noun() + "s");
    }
}
