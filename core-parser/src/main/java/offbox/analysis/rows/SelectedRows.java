package offbox.analysis.rows;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.List;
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
import offbox.profile.causes.CriticalPath;
import offbox.tasks.Lazy;
import offbox.tasks.Sized;
import org.jspecify.annotations.Nullable;

/**
 * The samples and intervals that a query sums, in time order. Intervals are clipped to the query's time
 * range. Times are on the recording's clock.
 */
public final class SelectedRows implements Sized {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final Profile profile;
    private final Measure measure;
    private final SampleTable samples;
    /** Empty if the cost takes none. */
    private final IntervalTable intervals;
    /** A sample's row as it is, and the complement of an interval's, or of a piece's of the {@link #path}. */
    private final int[] ids;

    private final int first;
    private final int size;
    private final long start;
    private final long end;
    /** The weight of every sample, or 0 if each weighs its period. */
    private final long sampleWeight;
    /** Where samples weigh their latency. */
    private final @Nullable LabelColumn latencies;

    private final Lazy<ThreadSums> byThread = new Lazy<>(this::sumByThread);
    private final Lazy<StackSums> byStack = new Lazy<>(this::sumByStack);

    /** With these, sums are taken as those of more samples less the few that the filter leaves out. */
    private @Nullable SelectedRows whole;

    private List<SelectedRows> leftOut = List.of();

    private @Nullable CriticalPath path;

    /** By a sample's row, where the samples do not weigh what their event says. */
    private @Nullable Int2LongOpenHashMap sampleWeights;

    SelectedRows(Profile profile, Measure measure, int[] ids, int first, int size, TimeRange time) {
        this.profile = profile;
        this.measure = measure;
        this.ids = ids;
        this.first = first;
        this.size = size;
        samples = profile.samples();
        IntervalKind kind = measure.cost().intervals();
        intervals = kind == null ? IntervalTable.empty(IntervalKind.SYSCALL) : profile.intervals(kind);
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

    /**
     * Only before these rows are shared. They must be what {@link RowFilter#select} keeps of {@code all}, the samples
     * of their measure, at all times.
     */
    public SelectedRows asPartOf(SelectedRows all) {
        int missing = all.size - size;
        sumAsRest(all, List.of(new SelectedRows(profile, measure, ids, ids.length - missing, missing, TimeRange.ALL)));
        return this;
    }

    /** Only before these rows are shared. */
    SelectedRows along(CriticalPath path, @Nullable Int2LongOpenHashMap sampleWeights) {
        this.path = path;
        this.sampleWeights = sampleWeights;
        return this;
    }

    private int intervalRow(int id) {
        return path == null ? ~id : path.waitRow(~id);
    }

    private long began(int id) {
        return path == null ? intervals.start(~id) : path.start(~id);
    }

    private int intervalSlots() {
        return path == null ? intervals.size() : path.size();
    }

    /** Those of these samples that lie in a time range. Nothing is copied. */
    public SelectedRows during(TimeRange time) {
        int from = firstRowAtOrAfter(time.start(profile));
        int to = firstRowAtOrAfter(time.end(profile));
        SelectedRows part = slice(from, to);
        part.sumAsRest(this, List.of(slice(0, from), slice(to, size)));
        return part;
    }

    private SelectedRows slice(int from, int to) {
        return new SelectedRows(profile, measure, ids, first + from, to - from, TimeRange.ALL);
    }

    private void sumAsRest(SelectedRows all, List<SelectedRows> missing) {
        if (size > all.size / 2) {
            whole = all;
            leftOut = missing;
        }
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
        return ids[first + row] >= 0 ? ids[first + row] : intervalRow(ids[first + row]);
    }

    /** When a sample was taken, or an interval began. */
    public long time(int row) {
        int id = ids[first + row];
        return Math.max(start, id >= 0 ? samples.time(id) : began(id));
    }

    /** 0 for a sample, and for an interval without a duration. */
    public long duration(int row) {
        int id = ids[first + row];
        if (id >= 0) {
            return 0;
        }
        long began = began(id);
        long length = path == null ? intervals.duration(~id) : path.length(~id);
        return Math.max(0, Math.min(end, began + length) - Math.max(start, began));
    }

    /** False for the sums of perf record --off-cpu, which a timeline leaves out. */
    public boolean placedInTime(int row) {
        return ids[first + row] >= 0 || intervals.extent(sourceRow(row)) != Extent.TOTAL;
    }

    public int thread(int row) {
        int id = ids[first + row];
        return id >= 0 ? samples.thread(id) : intervals.thread(intervalRow(id));
    }

    public int cpu(int row) {
        int id = ids[first + row];
        return id >= 0 ? samples.cpu(id) : intervals.cpu(intervalRow(id));
    }

    /** An id of the profile's own stacks, before switches and transforms. */
    public int stack(int row) {
        int id = ids[first + row];
        return id >= 0 ? samples.stack(id) : path == null ? intervals.stack(~id) : path.stack(~id);
    }

    public long weight(int row) {
        int id = ids[first + row];
        if (id >= 0) {
            if (latencies != null) {
                return latencies.number(id);
            }
            return sampleWeights != null
                    ? sampleWeights.get(id)
                    : sampleWeight == 0 ? samples.period(id) : sampleWeight;
        }
        return measure.cost().counts() ? 1 : duration(row);
    }

    public long totalWeight() {
        return byThread().totalWeight();
    }

    /** Worked out once, and at the same time as {@link #byStack} if another thread asks for that. */
    public ThreadSums byThread() {
        return byThread.get();
    }

    private ThreadSums sumByThread() {
        return whole == null ? new ThreadSums(this) : new ThreadSums(whole.byThread(), leftOut);
    }

    /** Worked out once, for all the trees of these rows. */
    public StackSums byStack() {
        return byStack.get();
    }

    private StackSums sumByStack() {
        return whole == null ? new StackSums(this) : new StackSums(whole.byStack(), leftOut);
    }

    /** With the sums that it may come to hold. */
    @Override
    public long bytes() {
        return 4L * size + 16L * profile.stacks().size();
    }

    public boolean isSample(int row) {
        return ids[first + row] >= 0;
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
        return ids[first + row] + intervalSlots();
    }

    public int slotCount() {
        return intervalSlots() + (measure.event() == Measure.NO_EVENT ? 0 : samples.size());
    }
}
