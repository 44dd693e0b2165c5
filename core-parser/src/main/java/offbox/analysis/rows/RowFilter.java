package offbox.analysis.rows;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Measure;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.tasks.Lazy;
import org.jspecify.annotations.Nullable;

/** A query's filters, and the stacks that its transforms drop, as look-up tables for one profile. */
public final class RowFilter {
    final Profile profile;
    private final Filter filter;
    final IdSet threads;
    final IdSet cpus;
    /** By stack id plus one. */
    final IdSet stacks;

    final LabelTests sampleLabels;
    final long start;
    final long end;
    private final Lazy<@Nullable SpanCover> cover;

    public RowFilter(Profile profile, Filter filter, @Nullable BitSet stacks) {
        this.profile = profile;
        this.filter = filter;
        this.stacks =
                stacks == null ? IdSet.OPEN : IdSet.of(stacks, profile.stacks().size() + 1);
        start = filter.time().start(profile);
        end = filter.time().end(profile);
        threads = keptThreads(profile, filter.threads());
        cpus = keptCpus(filter.cpus());
        cover = new Lazy<@Nullable SpanCover>(() -> filter.withinSpans() ? new SpanCover(profile, filter) : null);
        sampleLabels = new LabelTests(filter.labels(), profile.samples().labels(), List.of());
    }

    private static IdSet keptThreads(Profile profile, ThreadFilter filter) {
        int count = profile.threads().size();
        BitSet kept = new BitSet(count);
        for (int thread = 0; thread < count; thread++) {
            kept.set(thread, filter.keeps(profile.threads().get(thread)));
        }
        return IdSet.of(kept, count);
    }

    private static IdSet keptCpus(Set<Integer> cpus) {
        BitSet kept = new BitSet();
        for (int cpu : cpus) {
            if (cpu >= SampleTable.NO_CPU && cpu <= Short.MAX_VALUE) {
                kept.set(cpuIndex(cpu));
            }
        }
        return cpus.isEmpty() ? IdSet.OPEN : IdSet.of(kept, 1 << Short.SIZE);
    }

    /** Whatever its event. */
    public boolean keepsSample(int row) {
        SampleTable samples = profile.samples();
        return samples.time(row) >= start && samples.time(row) < end && keepsAtAnyTime(row);
    }

    boolean keepsAtAnyTime(int row) {
        SampleTable samples = profile.samples();
        return passes(samples.thread(row), samples.cpu(row), samples.stack(row)) != 0 && keepsLabelsOf(row);
    }
    /** Null unless the filter is by spans. */
    @Nullable
    SpanCover cover() {
        return filter.withinSpans() ? cover.get() : null;
    }
    /** Whether a thread is inside a chosen span at some time, or no spans are chosen. */
    public boolean keepsMoment(int thread, long time) {
        SpanCover spans = cover();
        return spans == null || spans.spanAt(thread, time) != SpanCover.NONE;
    }
    /** Whether a cost of samples and intervals is left with intervals alone. */
    boolean keepsNoSamples(Measure measure) {
        IntervalKind kind = measure.cost().intervals();
        return kind != null && filter.leavesOnly(kind);
    }

    public IntervalFilter of(IntervalKind kind) {
        return new IntervalFilter(this, filter, profile.intervals(kind));
    }

    /** If not, {@link #keepsLabelsOf} is true of every sample. */
    public boolean judgesLabels() {
        return !sampleLabels.isOpen() || cover() != null;
    }

    /** By the filters of labels and spans alone. */
    public boolean keepsLabelsOf(int sample) {
        return sampleLabels.bit(sample) != 0
                && keepsMoment(
                        profile.samples().thread(sample), profile.samples().time(sample));
    }

    TimeRange time() {
        return filter.time();
    }

    public SelectedRows select(Measure measure) {
        IntervalKind kind = measure.cost().intervals();
        Choice choice =
                new Choice(new SampleFilter(this).select(measure), kind == null ? RowMask.NONE : of(kind).kept());
        return new SelectedRows(profile, measure, null, choice, time());
    }

    int passes(int thread, int cpu, int stack) {
        return threads.bit(thread) & cpus.bit(cpuIndex(cpu)) & stacks.bit(stack + 1);
    }

    /** The tables hold a CPU in 16 bits. */
    static int cpuIndex(int cpu) {
        return cpu & 0xffff;
    }
}
