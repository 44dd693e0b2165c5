package offbox.analysis.rows;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import offbox.analysis.query.DurationRange;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Measure;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.SyscallTable;
import offbox.profile.WaitTable;
import org.jspecify.annotations.Nullable;

/** A query's filters, and the stacks that its transforms drop, as look-up tables for one profile. */
public final class RowFilter {
    final Profile profile;
    private final Filter filter;
    final IdSet threads;
    final IdSet cpus;
    /** By stack id plus one. */
    final IdSet stacks;

    private final IdSet syscallNames;
    private final DurationRange duration;
    private final boolean failedOnly;
    final long start;
    final long end;

    public RowFilter(Profile profile, Filter filter, @Nullable BitSet stacks) {
        this.profile = profile;
        this.filter = filter;
        this.stacks =
                stacks == null ? IdSet.OPEN : IdSet.of(stacks, profile.stacks().size() + 1);
        start = filter.time().start(profile);
        end = filter.time().end(profile);
        threads = keptThreads(profile, filter.threads());
        cpus = keptCpus(filter.cpus());
        duration = filter.syscalls().duration();
        failedOnly = filter.syscalls().failedOnly();
        syscallNames = keptNames(profile.syscalls().names(), filter.syscalls().names());
    }

    private static IdSet keptNames(List<String> names, Set<String> wanted) {
        BitSet kept = new BitSet();
        for (int name = 0; name < names.size(); name++) {
            kept.set(name, wanted.isEmpty() || wanted.contains(names.get(name)));
        }
        return IdSet.of(kept, names.size());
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

    public boolean keepsThread(int thread) {
        return threads.bit(thread) != 0;
    }

    public boolean keepsCpu(int cpu) {
        return cpus.bit(cpuIndex(cpu)) != 0;
    }

    /** By the regular expressions and the transforms. */
    public boolean keepsStack(int stack) {
        return stacks.bit(stack + 1) != 0;
    }

    /** Whatever its event. */
    public boolean keepsSample(int row) {
        SampleTable samples = profile.samples();
        return samples.time(row) >= start
                && samples.time(row) < end
                && keeps(samples.thread(row), samples.cpu(row), samples.stack(row));
    }

    /** A call is in the time range if any of it is. The duration filter goes by what a call is known to have taken. */
    public boolean keepsSyscall(int row) {
        return syscallBit(row) != 0;
    }

    /**
     * Puts the calls that pass into {@code rows}, and counts them. It must have room for all that start before the end of
     * the time range.
     */
    public int selectSyscalls(int[] rows) {
        int size = 0;
        for (int row = 0, last = profile.syscalls().firstRowAtOrAfter(end); row < last; row++) {
            rows[size] = row;
            size += syscallBit(row);
        }
        return size;
    }

    /** 1 or 0. A branch that no call has taken yet would have the loop compiled again at each new kind of filter. */
    private int syscallBit(int row) {
        SyscallTable calls = profile.syscalls();
        long span = calls.span(row);
        int outside = below(span, duration.minNanos()) | below(duration.maxNanos(), span);
        return syscallNames.bit(calls.nameId(row))
                & overlaps(calls.start(row), span)
                & ~outside
                & (failedOnly && !calls.failed(row) ? 0 : 1)
                & passes(calls.thread(row), calls.cpu(row), calls.stack(row));
    }

    /** 1 if {@code one < other}, else 0: the sign of their difference, put right where that overflows. */
    private static int below(long one, long other) {
        long difference = one - other;
        return (int) ((difference ^ ((one ^ other) & (difference ^ one))) >>> 63);
    }

    /** A sum that has no place in time is in no time range. */
    public boolean keepsWait(int row) {
        WaitTable waits = profile.waits();
        boolean inTime = waits.extent(row) == WaitTable.Extent.TOTAL
                ? filter.time().isAll()
                : overlaps(waits.start(row), waits.duration(row)) != 0;
        return inTime && keeps(waits.thread(row), waits.cpu(row), waits.stack(row));
    }

    TimeRange time() {
        return filter.time();
    }

    public boolean keepsAllSamples() {
        return threads.isOpen()
                && cpus.isOpen()
                && stacks.isOpen()
                && filter.time().isAll();
    }

    public SelectedRows select(Measure measure) {
        return new RowSelector(this).select(measure);
    }

    private boolean keeps(int thread, int cpu, int stack) {
        return passes(thread, cpu, stack) != 0;
    }

    private int passes(int thread, int cpu, int stack) {
        return threads.bit(thread) & cpus.bit(cpuIndex(cpu)) & stacks.bit(stack + 1);
    }

    /** The tables hold a CPU in 16 bits. */
    static int cpuIndex(int cpu) {
        return cpu & 0xffff;
    }

    /** 1 if any moment of a call or a wait is in the time range, else 0. */
    private int overlaps(long began, long length) {
        long lastMoment = began + (length - 1) * below(0, length);
        return below(began, end) & ~below(lastMoment, start);
    }
}
