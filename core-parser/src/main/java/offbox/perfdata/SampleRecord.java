package offbox.perfdata;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A view of the sample record that was read last; nothing is copied or allocated. The fields that perf puts after the
 * weight and the data source (page sizes and others) say nothing about stacks or costs, and are passed over.
 */
public final class SampleRecord implements ThreadSnapshot {
    public static final int NO_CPU = -1;

    private static final long ABI_32 = 1;
    private static final long ABI_64 = 2;
    private static final long BRANCH_HARDWARE_INDEX = 1 << 17;
    private static final long BRANCH_COUNTERS = 1 << 19;
    private static final int BRANCH_SIZE = 24;

    private final EventList events;
    private RecordBatch batch = new RecordBatch();
    private ByteBuffer buffer = batch.buffer;
    private @Nullable EventAttr current;
    private int at;
    private int end;

    private int event;
    private int cpuMode;
    private long ip;
    private int pid;
    private int tid;
    private long time;
    private int addressAt;
    private int cpu;
    private long period;
    private int countersAt;
    private int countersSize;
    private int chainAt;
    private int chainLength;
    private int rawAt;
    private int rawSize;
    private int branchesAt;
    private int branchCount;
    private long registerAbi;
    private long registerMask;
    private int registersAt;
    private int stackAt;
    private int stackSize;

    public SampleRecord(EventList events) {
        this.events = events;
    }

    /** Reads the batch's current record. False if it is damaged, or of an event that the recording does not describe. */
    public boolean read(RecordBatch batch) {
        start(batch);
        int found = events.ofSample(batch, at, end);
        if (found == EventList.UNKNOWN) {
            return false;
        }
        event = found;
        EventAttr attr = turnToEvent();
        if (at + attr.fixedSize > end) {
            return false;
        }
        readFixedFields(attr);
        return (!attr.has(EventAttr.READ) || readCounters(attr))
                && (!attr.has(EventAttr.CALLCHAIN) || readChain())
                && (!attr.has(EventAttr.RAW) || readRaw())
                && (!attr.has(EventAttr.BRANCH_STACK) || readBranches(attr))
                && (!attr.has(EventAttr.REGS_USER) || readRegisters(attr))
                && (!attr.has(EventAttr.STACK_USER) || readStack());
    }

    /** Reads a deferred call chain as a sample in user mode, whose {@link #ip} is the cookie. */
    public boolean readDeferredChain(RecordBatch batch, Stamp stamp) {
        start(batch);
        if (!stamp.read(batch) || at + 8 > end) {
            return false;
        }
        event = 0;
        current = null;
        cpuMode = CpuMode.USER;
        pid = stamp.pid;
        tid = stamp.tid;
        time = stamp.time;
        ip = word();
        return readChain();
    }

    /** Since 6.16, perf record --off-cpu leaves the usual fields zero and puts them into the raw field. */
    public boolean readOffCpuFields() {
        if (rawSize < 24) {
            return true;
        }
        at = rawAt;
        end = rawAt + rawSize;
        cpuMode = CpuMode.USER;
        readThread();
        period = word();
        return readChain();
    }

    private EventAttr turnToEvent() {
        current = events.attr(event);
        return current;
    }

    private void start(RecordBatch batch) {
        this.batch = batch;
        buffer = batch.buffer;
        at = batch.record + RecordType.HEADER_SIZE;
        end = batch.recordEnd;
        cpuMode = CpuMode.of(batch.misc());
        countersSize = chainLength = rawSize = branchCount = stackSize = 0;
        registerAbi = registerMask = 0;
    }

    private void readFixedFields(EventAttr attr) {
        at += attr.has(EventAttr.IDENTIFIER) ? 8 : 0;
        ip = attr.has(EventAttr.IP) ? word() : 0;
        pid = tid = -1;
        if (attr.has(EventAttr.TID)) {
            readThread();
        }
        time = attr.has(EventAttr.TIME) ? word() : 0;
        addressAt = at;
        at += attr.addressAndIdsSize;
        cpu = attr.has(EventAttr.CPU) ? batch.firstHalf(word()) : NO_CPU;
        period = attr.has(EventAttr.PERIOD) ? word() : -1;
        // No counter reaches 2^63; such a period is a difference that went below zero.
        period = period < 0 ? attr.usualPeriod() : period;
    }

    private void readThread() {
        long ids = word();
        pid = batch.firstHalf(ids);
        tid = batch.secondHalf(ids);
    }

    private boolean readCounters(EventAttr attr) {
        countersAt = at;
        boolean fits = at + 8 <= end && buffer.getLong(at) != Long.MIN_VALUE;
        fits = fits && skip(CounterValues.words(attr.readFormat, buffer.getLong(at)), 8);
        countersSize = at - countersAt;
        return fits;
    }

    private boolean readChain() {
        long length = wordIfPresent();
        chainAt = at;
        chainLength = (int) length;
        return skip(length, 8);
    }

    private boolean readRaw() {
        rawSize = at + 8 <= end ? batch.firstHalf(batch.word(at)) : at + 4 <= end ? buffer.getInt(at) : -1;
        at += 4;
        rawAt = at;
        return skip(rawSize, 1);
    }

    private boolean readBranches(EventAttr attr) {
        long count = wordIfPresent();
        at += (attr.branchType & BRANCH_HARDWARE_INDEX) != 0 ? 8 : 0;
        branchesAt = at;
        branchCount = (int) count;
        return skip(count, BRANCH_SIZE + ((attr.branchType & BRANCH_COUNTERS) != 0 ? 8 : 0));
    }

    private boolean readRegisters(EventAttr attr) {
        long abi = wordIfPresent();
        if (abi != ABI_32 && abi != ABI_64) {
            // Any ABI but "none" is a newer layout, in which the stack copy cannot be found.
            at = abi == 0 ? at : end;
            return abi != -1;
        }
        registerAbi = abi;
        registerMask = attr.userRegisterMask();
        registersAt = at;
        return skip(Long.bitCount(registerMask), 8);
    }

    private boolean readStack() {
        long size = wordIfPresent();
        if (size == 0 || registerAbi == 0) {
            at = size == 0 ? at : end;
            return true;
        }
        stackAt = at;
        long filled = skip(size, 1) ? wordIfPresent() : -1;
        stackSize = (int) filled;
        return filled >= 0 && filled <= size;
    }

    private long word() {
        at += 8;
        return batch.word(at - 8);
    }

    private long wordIfPresent() {
        return at + 8 <= end ? word() : -1;
    }

    private boolean skip(long count, int size) {
        if (count < 0 || count > 0xffff || count * size > end - at) {
            return false;
        }
        at += (int) count * size;
        return true;
    }

    public int event() {
        return event;
    }

    public EventAttr attr() {
        return current != null ? current : turnToEvent();
    }

    public int cpuMode() {
        return cpuMode;
    }

    public long ip() {
        return ip;
    }

    public int pid() {
        return pid;
    }

    public int tid() {
        return tid;
    }

    public long time() {
        return time;
    }

    public int cpu() {
        return cpu;
    }

    public long period() {
        return period;
    }

    public int chainLength() {
        return chainLength;
    }

    /** Whether the chain's callers are the calls themselves, as simpleperf stores them, and not return addresses. */
    public boolean chainHoldsCalls() {
        return events.simpleperf.isPresent();
    }

    public long chainEntry(int index) {
        return batch.word(chainAt + 8 * index);
    }

    /** Fills the start of an array, much faster than entry by entry. */
    public void copyChain(long[] entries) {
        batch.words(chainAt, entries, chainLength);
    }

    public int branchCount() {
        return branchCount;
    }

    public long branchFrom(int index) {
        return buffer.getLong(branchesAt + BRANCH_SIZE * index);
    }

    public long branchTo(int index) {
        return buffer.getLong(branchesAt + BRANCH_SIZE * index + 8);
    }

    public boolean is32BitTask() {
        return registerAbi == ABI_32;
    }

    @Override
    public long registerMask() {
        return registerMask;
    }

    @Override
    public long register(int perfIndex) {
        return buffer.getLong(registersAt + 8 * Long.bitCount(registerMask & ((1L << perfIndex) - 1)));
    }

    /** The buffer that the offsets below point into. */
    @Override
    public ByteBuffer buffer() {
        return buffer;
    }

    @Override
    public int stackOffset() {
        return stackAt;
    }

    @Override
    public int stackSize() {
        return stackSize;
    }

    public int rawOffset() {
        return rawAt;
    }

    public int rawSize() {
        return rawSize;
    }

    /** 64 bits that stand for the raw field; 0 unless it fills whole words with its size, as the kernel's do. */
    public long rawHash() {
        int size = Integer.BYTES + rawSize;
        return rawSize == 0 || size % Long.BYTES != 0 ? 0 : batch.hash(rawAt - Integer.BYTES, size / Long.BYTES);
    }

    public int countersOffset() {
        return countersAt;
    }

    public int countersSize() {
        return countersSize;
    }

    public int addressOffset() {
        return addressAt;
    }

    /** For a memory access, the cycles that it took; 0 if not recorded. */
    public long weight() {
        long word = attr().has(EventAttr.WEIGHT | EventAttr.WEIGHT_STRUCT) && at + 8 <= end ? buffer.getLong(at) : 0;
        // The upper half of the newer field holds the stages of the instruction.
        return attr().has(EventAttr.WEIGHT_STRUCT) ? word & 0xffffffffL : Math.max(0, word);
    }

    /** As {@link DataSource} reads it; 0 if not recorded. */
    public long dataSource() {
        int place = at + (attr().has(EventAttr.WEIGHT | EventAttr.WEIGHT_STRUCT) ? 8 : 0);
        return attr().has(EventAttr.DATA_SOURCE) && place + 8 <= end ? buffer.getLong(place) : 0;
    }

    /** 0 if not recorded. */
    public long dataAddress() {
        return attr().hasAddress() ? buffer.getLong(addressAt) : 0;
    }
}
