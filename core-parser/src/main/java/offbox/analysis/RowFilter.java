package offbox.analysis;

import java.util.BitSet;
import java.util.List;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.SyscallTable;
import offbox.profile.WaitTable;
import org.jspecify.annotations.Nullable;

/** A query's filters, and the stacks that its transforms drop, as look-up tables for one profile. */
public final class RowFilter {
    private final Profile profile;
    private final Filter filter;
    private final boolean[] threads;
    /** Empty for all. */
    private final BitSet cpus = new BitSet();

    private final boolean[] syscallNames;
    /** By stack id plus one; null for all. */
    private final @Nullable BitSet stacks;

    private final long start;
    private final long end;

    RowFilter(Profile profile, Filter filter, @Nullable BitSet stacks) {
        this.profile = profile;
        this.filter = filter;
        this.stacks = stacks;
        start = filter.time().start(profile);
        end = filter.time().end(profile);
        threads = new boolean[profile.threads().size()];
        for (int thread = 0; thread < threads.length; thread++) {
            threads[thread] = filter.threads().keeps(profile.threads().get(thread));
        }
        for (int cpu : filter.cpus()) {
            // The tables hold a CPU in 16 bits, so a number beyond those matches nothing.
            cpus.set(cpu < SampleTable.NO_CPU || cpu > Short.MAX_VALUE ? Short.MAX_VALUE + 2 : cpu + 1);
        }
        List<String> names = profile.syscalls().names();
        syscallNames = new boolean[names.size()];
        for (int name = 0; name < syscallNames.length; name++) {
            syscallNames[name] = filter.syscalls().names().isEmpty()
                    || filter.syscalls().names().contains(names.get(name));
        }
    }

    public boolean keepsThread(int thread) {
        return threads[thread];
    }

    public boolean keepsCpu(int cpu) {
        return cpus.isEmpty() || cpus.get(Math.max(cpu + 1, 0));
    }

    /** By the regular expressions and the transforms. */
    public boolean keepsStack(int stack) {
        return stacks == null || stacks.get(stack + 1);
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
        SyscallTable calls = profile.syscalls();
        return syscallNames[calls.nameId(row)]
                && overlaps(calls.start(row), calls.span(row))
                && filter.syscalls().duration().contains(calls.span(row))
                && (!filter.syscalls().failedOnly() || calls.failed(row))
                && keeps(calls.thread(row), calls.cpu(row), calls.stack(row));
    }

    /** A sum that has no place in time is in no time range. */
    public boolean keepsWait(int row) {
        WaitTable waits = profile.waits();
        boolean inTime = waits.extent(row) == WaitTable.Extent.TOTAL
                ? filter.time().isAll()
                : overlaps(waits.start(row), waits.duration(row));
        return inTime && keeps(waits.thread(row), waits.cpu(row), waits.stack(row));
    }

    boolean keepsAllSamples() {
        boolean all = stacks == null && cpus.isEmpty() && filter.time().isAll();
        for (boolean kept : threads) {
            all &= kept;
        }
        return all;
    }

    Rows select(Measure measure) {
        SampleTable samples = profile.samples();
        boolean sampled = measure.event() != Measure.NO_EVENT;
        int sample = sampled ? samples.firstRowAtOrAfter(start) : 0;
        int sampleEnd = sampled ? samples.firstRowAtOrAfter(end) : 0;
        int callEnd = measure.cost().ofSyscalls() ? profile.syscalls().firstRowAtOrAfter(end) : 0;
        int waitEnd = measure.cost().ofWaits() ? profile.waits().firstRowAtOrAfter(end) : 0;
        int[] ids = new int[sampleEnd - sample + callEnd + waitEnd];
        int size = 0;
        for (int call = 0; call < callEnd; call++) {
            if (keepsSyscall(call)) {
                ids[size++] = ~call;
            }
        }
        for (int wait = 0; wait < waitEnd; wait++) {
            if (keepsWait(wait)) {
                int before = sample;
                while (sample < sampleEnd
                        && samples.time(sample) < profile.waits().start(wait)) {
                    sample++;
                }
                size = addSamples(before, sample, measure.event(), ids, size);
                ids[size++] = ~wait;
            }
        }
        size = addSamples(sample, sampleEnd, measure.event(), ids, size);
        return new Rows(profile, measure, ids, size, filter.time());
    }

    private int addSamples(int from, int to, int event, int[] ids, int taken) {
        SampleTable samples = profile.samples();
        int size = taken;
        for (int row = from; row < to; row++) {
            if (samples.event(row) == event && keeps(samples.thread(row), samples.cpu(row), samples.stack(row))) {
                ids[size++] = row;
            }
        }
        return size;
    }

    private boolean keeps(int thread, int cpu, int stack) {
        return threads[thread] && keepsCpu(cpu) && keepsStack(stack);
    }

    private boolean overlaps(long began, long length) {
        return began < end && (began >= start || began + length > start);
    }
}
