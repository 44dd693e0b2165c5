package offbox.analysis.rows;

import java.util.Arrays;
import offbox.analysis.query.Measure;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.tasks.Cancellation;

/** Collects all the rows of a measure that pass a {@link RowFilter}. */
final class RowSelector {
    /** The bits of a verdict on a sample. */
    private static final int KEPT = 1;

    private static final int OF_EVENT = 2;

    private final RowFilter filter;
    private final Profile profile;

    RowSelector(RowFilter filter) {
        this.filter = filter;
        profile = filter.profile;
    }

    SelectedRows select(Measure measure) {
        SampleTable samples = profile.samples();
        boolean sampled = measure.event() != Measure.NO_EVENT && !filter.keepsNoSamples(measure);
        int sample = sampled ? samples.firstRowAtOrAfter(filter.start) : 0;
        int sampleEnd = sampled ? samples.firstRowAtOrAfter(filter.end) : 0;
        IntervalKind kind = measure.cost().intervals();
        SelectedIntervals intervals = kind == null ? null : filter.of(kind).select();
        int[] ids = new int[sampleEnd - sample + (intervals == null ? 0 : intervals.size())];
        int firstJudged = sample;
        byte[] verdicts = judge(sample, sampleEnd, measure);
        int size = 0;
        for (int index = 0; intervals != null && index < intervals.size(); index++) {
            int row = intervals.row(index);
            int before = sample;
            while (sample < sampleEnd
                    && samples.time(sample) < intervals.table().start(row)) {
                sample++;
            }
            size = addSamples(before, sample, verdicts, firstJudged, ids, size);
            ids[size++] = ~row;
        }
        Cancellation.check();
        size = addSamples(sample, sampleEnd, verdicts, firstJudged, ids, size);
        return new SelectedRows(profile, measure, ids, 0, size, filter.time());
    }

    /** A plain pass for each filter that is on, over the one column that it needs. */
    private byte[] judge(int from, int to, Measure measure) {
        SampleTable samples = profile.samples();
        byte[] verdicts = new byte[to - from];
        Arrays.fill(verdicts, (byte) (OF_EVENT | KEPT));
        if (profile.events().size() > 1) {
            judgeEvents(samples, from, measure, verdicts);
        }
        if (!filter.threads.isOpen()) {
            judgeThreads(samples, from, verdicts);
        }
        if (!filter.cpus.isOpen()) {
            judgeCpus(samples, from, verdicts);
        }
        if (!filter.stacks.isOpen()) {
            judgeStacks(samples, from, verdicts);
        }
        boolean byLabels = filter.judgesLabels();
        for (int at = 0; byLabels && at < verdicts.length; at++) {
            if ((verdicts[at] & KEPT) != 0 && !filter.keepsLabelsOf(from + at)) {
                verdicts[at] = OF_EVENT;
            }
        }
        return verdicts;
    }

    private void judgeEvents(SampleTable samples, int from, Measure measure, byte[] verdicts) {
        byte[] masks = new byte[profile.events().size()];
        for (int event : measure.events()) {
            masks[event] = OF_EVENT | KEPT;
        }
        for (int at = 0; at < verdicts.length; at++) {
            verdicts[at] &= masks[samples.event(from + at)];
        }
    }

    private void judgeThreads(SampleTable samples, int from, byte[] verdicts) {
        for (int at = 0; at < verdicts.length; at++) {
            verdicts[at] &= (byte) (OF_EVENT | filter.threads.bit(samples.thread(from + at)));
        }
    }

    private void judgeCpus(SampleTable samples, int from, byte[] verdicts) {
        for (int at = 0; at < verdicts.length; at++) {
            verdicts[at] &= (byte) (OF_EVENT | filter.cpus.bit(RowFilter.cpuIndex(samples.cpu(from + at))));
        }
    }

    private void judgeStacks(SampleTable samples, int from, byte[] verdicts) {
        for (int at = 0; at < verdicts.length; at++) {
            verdicts[at] &= (byte) (OF_EVENT | filter.stacks.bit(samples.stack(from + at) + 1));
        }
    }

    /** Kept samples go to the front of {@code ids}, and the event's others to its back, without a branch to mispredict. */
    private static int addSamples(int from, int to, byte[] verdicts, int firstJudged, int[] ids, int taken) {
        int size = taken;
        int back = ids.length - 1;
        for (int row = from; row < to; row++) {
            int verdict = verdicts[row - firstJudged];
            ids[back] = row;
            ids[size] = row;
            size += verdict & KEPT;
            back -= (verdict >> 1) - (verdict & KEPT);
        }
        return size;
    }
}
