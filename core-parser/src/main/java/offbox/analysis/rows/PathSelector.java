package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.BitSet;
import offbox.analysis.query.Measure;
import offbox.profile.IntervalKind;
import offbox.profile.SampleTable;
import offbox.profile.causes.CriticalPath;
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
        RowMask kept = weights == null ? new SampleFilter(filter).select(measure) : weighed(measure, weights);
        return rows(measure, kept, transformed).weighing(weights);
    }

    private RowMask weighed(Measure measure, Int2LongOpenHashMap weights) {
        RowMask kept = new RowMask(0, filter.keepsNoSamples(measure) ? 0 : samples.firstRowAtOrAfter(filter.end));
        kept.keepEach(row -> weights.containsKey(row) && filter.keepsAtAnyTime(row));
        return kept;
    }
    /** Every row that some filter could select, for what is worked out once for all filters. */
    public SelectedRows selectEvery(Measure measure) {
        BitSet entries = new BitSet();
        for (int span = 0; span < filter.profile.spans().size(); span++) {
            int entry = RunningInSpans.entryOf(filter.profile, span);
            if (entry >= 0) {
                entries.set(entry);
            }
        }
        RowMask kept = new RowMask(0, samples.size());
        kept.keepEach(row -> entries.get(row) || measure.sums(samples.event(row)));
        return rows(measure, kept, null);
    }

    private SelectedRows rows(Measure measure, RowMask keptSamples, @Nullable BitSet transformed) {
        RowMask waits = ofWaits.of(IntervalKind.WAIT).keptAtAnyTime();
        RowMask pieces = new RowMask(firstNear(filter.start), path.firstAtOrAfter(filter.end));
        pieces.keepBefore(path.firstAtOrAfter(Math.min(filter.start, Long.MAX_VALUE - 1) + 1), this::reachingIn);
        if (waits.count() < filter.profile.waits().size()) {
            IdSet kept = waits.asSet(filter.profile.waits().size());
            pieces.keep((from, to) -> ofWaits(kept, from, to));
        }
        if (transformed != null) {
            pieces.keepEach(piece -> transformed.get(path.stack(piece) + 1));
        }
        return new SelectedRows(filter.profile, measure, path, new Choice(keptSamples, pieces), filter.time());
    }

    /** No earlier piece lasts until this time. */
    private int firstNear(long time) {
        return time < Long.MIN_VALUE + path.longest() ? 0 : path.firstAtOrAfter(time - path.longest());
    }

    private long reachingIn(int from, int to) {
        long bits = 0;
        for (int piece = from; piece < to; piece++) {
            bits |= (path.start(piece) + path.length(piece) > filter.start ? 1L : 0) << piece;
        }
        return bits;
    }

    private long ofWaits(IdSet waits, int from, int to) {
        long bits = 0;
        for (int piece = from; piece < to; piece++) {
            bits |= (long) waits.bit(path.waitRow(piece)) << piece;
        }
        return bits;
    }
}
