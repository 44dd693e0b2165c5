package offbox.viewer.timeline;

import java.util.BitSet;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.rows.RowFilter;
import offbox.profile.IntervalKind;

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
    /** By stack id plus one. */
    private final byte[] layers;

    SampleLayers(Key key) {
        this.key = key;
        TimelineCounts counts = key.counts();
        filter = counts.analyzer.filter(key.query());
        measure = activityOf(counts, key.query());
        BitSet lit = litStacks(counts, key.litFunctions());
        layers = new byte[counts.profile.stacks().size() + 1];
        layers[0] = (byte) (filter.keepsStack(-1) ? USER : EXCLUDED);
        for (int stack = 0; stack < layers.length - 1; stack++) {
            int layer = (counts.kernelStacks.get(stack) ? KERNEL : USER) - (lit.get(stack) ? KERNEL : 0);
            layers[stack + 1] = (byte) (filter.keepsStack(stack) ? layer : EXCLUDED);
        }
    }

    /** Of a sample whose thread and CPU pass the filter. */
    int layerOf(int stack) {
        return layers[stack + 1];
    }

    boolean isLit(int stack) {
        return layers[stack + 1] < KERNEL;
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
