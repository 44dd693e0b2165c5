package offbox.perfdata;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.perfdata.simpleperf.EmbeddedSymbols;
import offbox.perfdata.simpleperf.SimpleperfData;

/** What the kernel's records other than samples say, in file order. */
public final class SideRecords {
    private static final int MMAP_IS_DATA = 0x2000;
    private static final int MMAP_HAS_BUILD_ID = 0x4000;
    private static final int COMM_IS_EXEC = 0x2000;
    private static final int FORK_IS_SYNTHESIZED = 0x2000;
    private static final int SWITCH_IS_OUT = 0x2000;
    private static final int SWITCH_IS_PREEMPTION = 0x4000;
    private static final int DROPPED_BY_FILTER = 0x8000;
    private static final int SYMBOL_IS_REMOVED = 1;
    private static final int SWITCH_FIELDS = 4;
    private static final int EXECUTABLE = 4;
    /** Among the protections of simpleperf's mappings: the file only describes the code that lies there. */
    private static final int DESCRIBES_JIT_CODE = 0x4000;
    /** The next timer tick ends a throttle, but a thread that sleeps meanwhile reports that only when it runs again. */
    private static final long LONGEST_THROTTLE_NANOS = 10_000_000;

    public record Lost(long time, int pid, int tid, int cpu, long count) {}

    /** A thread leaves or enters a CPU. */
    public record Switch(long time, int pid, int tid, int cpu, boolean out, boolean preempted) {}

    private final Stamp stamp;
    private final SimpleperfData simpleperf;
    private final List<SideRecord> changes = new ArrayList<>();
    private final List<Lost> losses = new ArrayList<>();
    // There can be millions of switches, so they are kept as columns.
    private final LongArrayList switchTimes = new LongArrayList();
    private final IntArrayList switchFields = new IntArrayList();
    private final Long2LongOpenHashMap throttledSince = new Long2LongOpenHashMap();
    private long lostInTotals;
    private long discarded;
    private long throttledNanos;
    private int throttles;

    SideRecords(EventList events, SimpleperfData simpleperf) {
        stamp = new Stamp(events);
        this.simpleperf = simpleperf;
    }

    /** Whether the batch's current record is one to {@link #add}. */
    boolean isWanted(RecordBatch batch) {
        return switch (batch.type()) {
            case RecordType.MMAP, RecordType.MMAP2 ->
                ((batch.misc() & MMAP_IS_DATA) == 0 || simpleperf.isPresent())
                        && CpuMode.of(batch.misc()) <= CpuMode.USER;
            case RecordType.COMM,
                    RecordType.FORK,
                    RecordType.EXIT,
                    RecordType.KSYMBOL,
                    RecordType.LOST,
                    RecordType.LOST_SAMPLES,
                    RecordType.THROTTLE,
                    RecordType.UNTHROTTLE,
                    RecordType.SWITCH,
                    RecordType.SWITCH_CPU_WIDE -> true;
            default -> false;
        };
    }

    /** Keeps the batch's current record, at the time {@code unstamped} if it has none. */
    void add(RecordBatch batch, Bytes record, long unstamped) {
        if (!stamp.read(batch)) {
            throw new MalformedException("a record is too short");
        }
        long time = stamp.timed ? stamp.time : unstamped;
        int misc = batch.misc();
        switch (batch.type()) {
            case RecordType.MMAP ->
                addMapping(mmap(record, time, record.string(40), false), (misc & MMAP_IS_DATA) == 0 ? EXECUTABLE : 0);
            case RecordType.MMAP2 -> addMapping(mmap(record, time, record.string(72), true), record.i32(64));
            case RecordType.COMM ->
                changes.add(new SideRecord.Comm(
                        time, record.i32(8), record.i32(12), record.string(16), (misc & COMM_IS_EXEC) != 0));
            case RecordType.FORK ->
                changes.add(new SideRecord.Fork(
                        time,
                        record.i32(8),
                        record.i32(16),
                        record.i32(12),
                        record.i32(20),
                        (misc & FORK_IS_SYNTHESIZED) != 0));
            case RecordType.EXIT -> changes.add(new SideRecord.Exit(time, record.i32(8), record.i32(16)));
            case RecordType.KSYMBOL -> {
                if ((record.u16(22) & SYMBOL_IS_REMOVED) == 0) {
                    changes.add(new SideRecord.KernelSymbol(time, record.u64(8), record.u32(16), record.string(24)));
                }
            }
            case RecordType.LOST -> losses.add(new Lost(time, stamp.pid, stamp.tid, stamp.cpu, record.u64(16)));
            case RecordType.LOST_SAMPLES -> {
                long count = (misc & DROPPED_BY_FILTER) == 0 ? record.u64(8) : 0;
                // The kernel's own records have a time; the totals that perf adds at the end have none.
                discarded += stamp.time > 0 ? count : 0;
                lostInTotals += stamp.time > 0 ? 0 : count;
            }
            case RecordType.THROTTLE -> {
                throttles++;
                throttledSince.put(record.u64(24), record.u64(8));
            }
            case RecordType.UNTHROTTLE -> {
                long since = throttledSince.remove(record.u64(24));
                throttledNanos += since == 0 ? 0 : Math.max(0, Math.min(record.u64(8) - since, LONGEST_THROTTLE_NANOS));
            }
            default -> addSwitch(time, misc);
        }
    }

    /** simpleperf lists all of a process's memory, of which frames lie only in code and bytecode. */
    private void addMapping(SideRecord.Mmap mmap, int protection) {
        EmbeddedSymbols symbols = simpleperf.symbols();
        if (!simpleperf.isPresent() || mmap.inKernel()) {
            changes.add(mmap);
        } else if ((protection & DESCRIBES_JIT_CODE) != 0 || symbols.isSymbolMap(mmap.path())) {
            changes.add(mmap.asPartOf(EmbeddedSymbols.JIT_CACHE, symbols.jitOffset(mmap.path(), mmap.start())));
        } else if ((protection & EXECUTABLE) != 0 || symbols.isBytecode(mmap.path())) {
            changes.add(mmap);
        }
    }

    private static SideRecord.Mmap mmap(Bytes record, long time, String path, boolean identified) {
        int misc = record.u16(4);
        boolean withId = identified && (misc & MMAP_HAS_BUILD_ID) != 0;
        BuildId id = withId ? Features.buildId(record, 44, record.u8(40)) : null;
        long inode = identified && !withId ? record.u64(48) : 0;
        // The oldest perfs did not flag the kernel's own mapping.
        boolean inKernel = CpuMode.of(misc) == CpuMode.KERNEL || path.startsWith("[kernel.kallsyms");
        return new SideRecord.Mmap(
                time,
                record.i32(8),
                inKernel,
                record.u64(16),
                record.u64(24),
                record.u64(32),
                path,
                inode,
                id,
                inode == 0 ? 0 : record.u32(40) << 32 | record.u32(44),
                inode == 0 ? 0 : record.u64(56));
    }

    private void addSwitch(long time, int misc) {
        switchTimes.add(time);
        switchFields.add(stamp.pid);
        switchFields.add(stamp.tid);
        switchFields.add(stamp.cpu);
        switchFields.add(misc);
    }

    public List<SideRecord> changes() {
        return changes;
    }

    public List<Lost> losses() {
        return losses;
    }

    /** Every record that the kernel dropped. */
    public long lostCount() {
        return lostToFullBuffers() + lostOtherwise();
    }

    public long lostToFullBuffers() {
        long reported = 0;
        for (Lost loss : losses) {
            reported += loss.count();
        }
        return reported;
    }

    /** perf reports each full buffer as it happens and again in totals at the end, so the two are not added. */
    public long lostOtherwise() {
        return discarded + (losses.isEmpty() ? lostInTotals : 0);
    }

    /** For how long sampling was throttled, summed over all CPUs. */
    public long throttledNanos() {
        return throttledNanos + throttledSince.size() * LONGEST_THROTTLE_NANOS;
    }

    public int throttleCount() {
        return throttles;
    }

    public long[] switchTimes() {
        return switchTimes.toLongArray();
    }

    public Switch switchAt(int index) {
        int at = index * SWITCH_FIELDS;
        int misc = switchFields.getInt(at + 3);
        return new Switch(
                switchTimes.getLong(index),
                switchFields.getInt(at),
                switchFields.getInt(at + 1),
                switchFields.getInt(at + 2),
                (misc & SWITCH_IS_OUT) != 0,
                (misc & SWITCH_IS_PREEMPTION) != 0);
    }
}
