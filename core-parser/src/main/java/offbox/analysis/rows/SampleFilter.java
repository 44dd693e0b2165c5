package offbox.analysis.rows;

import java.util.BitSet;
import offbox.analysis.query.Measure;
import offbox.profile.SampleTable;

/** Tests the samples of a profile, one column at a time. */
final class SampleFilter {
    private final RowFilter filter;
    private final SampleTable samples;

    SampleFilter(RowFilter filter) {
        this.filter = filter;
        samples = filter.profile.samples();
    }

    /** Those of the measure's events that pass. */
    RowMask select(Measure measure) {
        if (measure.event() == Measure.NO_EVENT || filter.keepsNoSamples(measure)) {
            return RowMask.NONE;
        }
        RowMask kept = new RowMask(samples.firstRowAtOrAfter(filter.start), samples.firstRowAtOrAfter(filter.end));
        int eventCount = filter.profile.events().size();
        if (measure.events().size() < eventCount) {
            BitSet summed = new BitSet();
            measure.events().forEach(summed::set);
            IdSet events = IdSet.of(summed, eventCount);
            kept.keep((from, to) -> ofEvents(events, from, to));
        }
        if (!filter.threads.isOpen()) {
            kept.keep(this::ofThreads);
        }
        if (!filter.cpus.isOpen()) {
            kept.keep(this::ofCpus);
        }
        if (!filter.stacks.isOpen()) {
            kept.keep(this::ofStacks);
        }
        if (filter.judgesLabels()) {
            kept.keepEach(filter::keepsLabelsOf);
        }
        return kept;
    }

    private long ofEvents(IdSet events, int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (long) events.bit(samples.event(row)) << row;
        }
        return bits;
    }

    private long ofThreads(int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (long) filter.threads.bit(samples.thread(row)) << row;
        }
        return bits;
    }

    private long ofCpus(int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (long) filter.cpus.bit(RowFilter.cpuIndex(samples.cpu(row))) << row;
        }
        return bits;
    }

    private long ofStacks(int from, int to) {
        long bits = 0;
        for (int row = from; row < to; row++) {
            bits |= (long) filter.stacks.bit(samples.stack(row) + 1) << row;
        }
        return bits;
    }
}
