package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.analysis.query.TimeRange;
import offbox.profile.Event;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelColumn;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.Stretches;
import offbox.profile.causes.CriticalPath;
import offbox.tasks.Sized;
import org.jspecify.annotations.Nullable;

/**
 * The samples and intervals that a query sums, in time order. Intervals are clipped to the query's time
 * range. Times are on the recording's clock.
 */
public final class SelectedRows implements Sized {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** Most rows of a cost, told by how they differ from all of them. A clipped row is in both parts. */
    public record Rest(SelectedRows whole, SelectedRows less, SelectedRows clipped) {}

    /** See {@link Choice#ids}. The final field lets threads share it without a lock. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Listed(int[] ids) {}

    private final Profile profile;
    private final Measure measure;
    private final SampleTable samples;

    /** Empty if the cost takes none. */
    private final IntervalTable intervals;

    /** If there is one, its pieces take the place of the intervals. */
    private final @Nullable CriticalPath path;

    /** The path, or else the intervals. */
    private final Stretches stretches;

    final Choice choice;
    private final int size;
    private final TimeRange time;
    private final long start;
    private final long end;

    /** The weight of every sample, or 0 if each weighs its period. */
    private final long sampleWeight;

    /** Where samples weigh their latency. */
    private final @Nullable LabelColumn latencies;

    private final RememberedSums sums = new RememberedSums(this);

    /** Made when a row is first asked for by its number, which sums over a {@link RowBatch} never do. */
    private @Nullable Listed listed;

    private @Nullable SelectedRows whole;
    private @Nullable Rest rest;

    /** By a sample's row, where the samples do not weigh what their event says. */
    private @Nullable Int2LongOpenHashMap sampleWeights;

    SelectedRows(Profile profile, Measure measure, @Nullable CriticalPath path, Choice choice, TimeRange time) {
        this.profile = profile;
        this.measure = measure;
        this.path = path;
        this.choice = choice;
        this.time = time;
        size = choice.size();
        samples = profile.samples();
        IntervalKind kind = measure.cost().intervals();
        intervals = kind == null ? IntervalTable.empty(IntervalKind.SYSCALL) : profile.intervals(kind);
        stretches = path == null ? intervals : path;
        start = time.start(profile);
        end = time.end(profile);
        latencies = measure.cost().samples() == CostKind.Samples.WEIGHTS
                ? samples.labels().column(LabelKeys.LATENCY)
                : null;
        sampleWeight = measure.event() == Measure.NO_EVENT
                ? 0
                : sampleWeight(measure.cost(), profile.events().get(measure.event()));
    }

    private static long sampleWeight(CostKind cost, Event event) {
        if (cost.samples() == CostKind.Samples.CPU_TIME && event.kind() != Event.Kind.CLOCK) {
            return NANOS_PER_SECOND / event.frequency();
        }
        return cost.counts() && !event.isSummed() ? 1 : 0;
    }

    /** Only before these rows are shared. Gives {@code all}, the rows of their measure, if they are the same. */
    public SelectedRows asPartOf(SelectedRows all) {
        if (sampleWeights != null || size <= all.size / 2) {
            return this;
        }
        whole = all;
        return size == all.size && !isClipped() ? all : this;
    }

    /** Only before these rows are shared. */
    SelectedRows weighing(@Nullable Int2LongOpenHashMap weights) {
        sampleWeights = weights;
        return this;
    }

    private boolean isClipped() {
        return intervals.size() > 0 && !time.isAll();
    }

    /** Null unless these are most of the rows of their measure, and not all. */
    public synchronized @Nullable Rest rest() {
        if (whole != null && rest == null) {
            RowMask clipped = isClipped() ? choice.stretches().copy() : RowMask.NONE;
            clipped.keep(this::reachingOut);
            Choice untouched = new Choice(choice.samples(), choice.stretches().without(clipped));
            rest = new Rest(
                    whole,
                    new SelectedRows(profile, measure, path, whole.choice.without(untouched), TimeRange.ALL),
                    new SelectedRows(profile, measure, path, new Choice(RowMask.NONE, clipped), time));
        }
        return rest;
    }

    private long reachingOut(int from, int to) {
        if (stretches.start(from) >= start && stretches.start(to - 1) + stretches.longest() <= end) {
            return 0;
        }
        long bits = 0;
        for (int row = from; row < to; row++) {
            long began = stretches.start(row);
            bits |= (began < start || began + stretches.length(row) > end ? 1L : 0) << row;
        }
        return bits;
    }

    /** The sums of these rows, which must not be changed. Threads that ask at once share the work. */
    public long[] sum(Summation how) {
        return sums.get(how);
    }

    private int id(int row) {
        Listed known = listed;
        return (known != null ? known : list()).ids()[row];
    }

    private synchronized Listed list() {
        if (listed == null) {
            listed = new Listed(choice.ids(samples, stretches));
        }
        return listed;
    }

    int intervalRow(int id) {
        return path == null ? ~id : path.waitRow(~id);
    }

    private long began(int id) {
        return stretches.start(~id);
    }

    int intervalSlots() {
        return stretches.size();
    }

    public Profile profile() {
        return profile;
    }

    public Measure measure() {
        return measure;
    }

    public int size() {
        return size;
    }

    /** The table of the rows that are not samples. */
    public IntervalTable intervals() {
        return intervals;
    }

    /** The row among the profile's samples, or in {@link #intervals}. For the critical path, the explained wait. */
    public int sourceRow(int row) {
        int id = id(row);
        return id >= 0 ? id : intervalRow(id);
    }

    /** When a sample was taken, or an interval began. */
    public long time(int row) {
        int id = id(row);
        return Math.max(start, id >= 0 ? samples.time(id) : began(id));
    }

    /** 0 for a sample, and for an interval without a duration. */
    public long duration(int row) {
        int id = id(row);
        return id >= 0 ? 0 : durationOf(id);
    }

    private long durationOf(int id) {
        long began = began(id);
        long length = path == null ? intervals.duration(~id) : path.length(~id);
        return Math.max(0, Math.min(end, began + length) - Math.max(start, began));
    }

    /** False for the sums of perf record --off-cpu, which a timeline leaves out. */
    public boolean placedInTime(int row) {
        return id(row) >= 0 || intervals.extent(sourceRow(row)) != Extent.TOTAL;
    }

    public int thread(int row) {
        int id = id(row);
        return id >= 0 ? samples.thread(id) : intervals.thread(intervalRow(id));
    }

    public int cpu(int row) {
        int id = id(row);
        return id >= 0 ? samples.cpu(id) : intervals.cpu(intervalRow(id));
    }

    /** An id of the profile's own stacks, before switches and transforms. */
    public int stack(int row) {
        int id = id(row);
        return id >= 0 ? samples.stack(id) : stackOfStretch(~id);
    }

    int stackOfStretch(int stretch) {
        return path == null ? intervals.stack(stretch) : path.stack(stretch);
    }

    public long weight(int row) {
        int id = id(row);
        return id >= 0 ? weightOfSample(id) : weightOfStretch(~id);
    }

    long weightOfSample(int sample) {
        if (latencies != null) {
            return latencies.number(sample);
        }
        if (sampleWeights != null) {
            return sampleWeights.get(sample);
        }
        return sampleWeight == 0 ? samples.period(sample) : sampleWeight;
    }

    long weightOfStretch(int stretch) {
        return measure.cost().counts() ? 1 : durationOf(~stretch);
    }

    public long totalWeight() {
        return byThread().totalWeight();
    }

    public ThreadSums byThread() {
        return new ThreadSums(this);
    }

    /** Worked out once, for all the trees of these rows. */
    public StackSums byStack() {
        return new StackSums(this);
    }

    /** It grows as rows are listed and summed. */
    @Override
    public long bytes() {
        long bytes = choice.bytes() + (listed == null ? 0 : 4L * size) + sums.bytes();
        Rest known = rest;
        return known == null
                ? bytes
                : bytes + known.less().bytes() + known.clipped().bytes();
    }

    public boolean isSample(int row) {
        return id(row) >= 0;
    }

    /** The first row whose {@link #time} is at least this; {@link #size} if there is none. */
    public int firstRowAtOrAfter(long time) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (time(middle) < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** A number below {@link #slotCount} that a row has under every filter. */
    public int slot(int row) {
        return id(row) + intervalSlots();
    }

    public int slotCount() {
        return intervalSlots() + (measure.event() == Measure.NO_EVENT ? 0 : samples.size());
    }
}
