package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import offbox.analysis.query.Measure;
import offbox.profile.IntervalKind;
import offbox.profile.SampleTable;
import offbox.profile.causes.CriticalPath;
import offbox.tasks.Cancellation;
import org.jspecify.annotations.Nullable;

/** Collects the rows of the critical path: the chosen threads' own samples, and the pieces of their waits. */
public final class PathSelector {
    private final RowFilter filter;
    private final RowFilter ofWaits;
    private final CriticalPath path;
    private final SampleTable samples;
    /**
     * @param filter with the stacks that transforms drop, which they do by the whole chain
     * @param ofWaits the same without transforms, for the waiting thread's own stack
     */
    public PathSelector(RowFilter filter, RowFilter ofWaits, CriticalPath path) {
        this.filter = filter;
        this.ofWaits = ofWaits;
        this.path = path;
        samples = filter.profile.samples();
    }
    /** With {@code transformed} as the stacks that no transform drops, by id plus one; null for all. */
    public SelectedRows select(Measure measure, @Nullable BitSet transformed) {
        SpanCover cover = filter.cover();
        Int2LongOpenHashMap weights = cover == null ? null : RunningInSpans.weights(filter, cover, measure);
        IntArrayList kept = new IntArrayList();
        if (!filter.keepsNoSamples(measure)) {
            int end = samples.firstRowAtOrAfter(filter.end);
            for (int row = weights == null ? samples.firstRowAtOrAfter(filter.start) : 0; row < end; row++) {
                Cancellation.checkAt(row);
                boolean counts = weights == null ? measure.sums(samples.event(row)) : weights.containsKey(row);
                if (counts && filter.keepsAtAnyTime(row)) {
                    kept.add(row);
                }
            }
        }
        return merged(measure, kept, transformed, weights);
    }
    /** Every row that some filter could select, for what is worked out once for all filters. */
    public SelectedRows selectEvery(Measure measure) {
        BitSet rows = new BitSet();
        for (int row = 0; row < samples.size(); row++) {
            rows.set(row, measure.sums(samples.event(row)));
        }
        for (int span = 0; span < filter.profile.spans().size(); span++) {
            int entry = RunningInSpans.entryOf(filter.profile, span);
            if (entry >= 0) {
                rows.set(entry);
            }
        }
        return merged(measure, IntArrayList.wrap(rows.stream().toArray()), null, null);
    }

    private SelectedRows merged(
            Measure measure,
            IntArrayList keptSamples,
            @Nullable BitSet transformed,
            @Nullable Int2LongOpenHashMap weights) {
        SelectedIntervals waits = ofWaits.of(IntervalKind.WAIT).select();
        BitSet keptWaits = new BitSet();
        for (int index = 0; index < waits.size(); index++) {
            keptWaits.set(waits.row(index));
        }
        int pieces = path.firstAtOrAfter(filter.end);
        int[] ids = new int[keptSamples.size() + pieces];
        int size = 0;
        int sample = 0;
        for (int piece = 0; piece < pieces; piece++) {
            Cancellation.checkAt(piece);
            if (keptWaits.get(path.waitRow(piece))
                    && path.start(piece) + path.length(piece) > filter.start
                    && (transformed == null || transformed.get(path.stack(piece) + 1))) {
                while (sample < keptSamples.size() && samples.time(keptSamples.getInt(sample)) < path.start(piece)) {
                    ids[size++] = keptSamples.getInt(sample++);
                }
                ids[size++] = ~piece;
            }
        }
        while (sample < keptSamples.size()) {
            ids[size++] = keptSamples.getInt(sample++);
        }
        return new SelectedRows(filter.profile, measure, Arrays.copyOf(ids, size), 0, size, filter.time())
                .along(path, weights);
    }
}
