package offbox.perfdata;

import java.nio.ByteOrder;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;

/** A perf_event_attr: what one event counts, and which fields its samples have. */
public final class EventAttr {
    static final long IP = 1;
    static final long TID = 1 << 1;
    static final long TIME = 1 << 2;
    static final long ADDR = 1 << 3;
    static final long READ = 1 << 4;
    static final long CALLCHAIN = 1 << 5;
    static final long ID = 1 << 6;
    static final long CPU = 1 << 7;
    static final long PERIOD = 1 << 8;
    static final long STREAM_ID = 1 << 9;
    static final long RAW = 1 << 10;
    static final long BRANCH_STACK = 1 << 11;
    static final long REGS_USER = 1 << 12;
    static final long STACK_USER = 1 << 13;
    static final long WEIGHT = 1 << 14;
    static final long DATA_SOURCE = 1 << 15;
    static final long IDENTIFIER = 1 << 16;
    static final long WEIGHT_STRUCT = 1 << 24;
    static final long KNOWN_FIELDS = (1 << 25) - 1;

    static final int HARDWARE = 0;
    static final int SOFTWARE = 1;
    static final int TRACEPOINT = 2;
    static final int CACHE = 3;
    static final int RAW_CODE = 4;

    private static final int SMALLEST_SIZE = 64;
    private static final int LARGEST_KNOWN_SIZE = 144;
    private static final int LARGEST_SIZE = 4096;
    private static final int DEFAULT_MAX_CHAIN = 127;

    final int type;
    final long sampleType;
    /** In a sample, the size of the fields up to the period, and of three of them. */
    final int fixedSize;

    final int addressAndIdsSize;
    final long readFormat;
    final long branchType;
    private final int size;
    private final long config;
    private final long periodOrFrequency;
    private final long flags;
    private final long userRegisterMask;
    private final int stackCopySize;
    private final int maxChain;

    /** Reads an attr of any size: fields that it lacks are zero, and newer ones are ignored. */
    EventAttr(Bytes attr) {
        // A perf that rewrites a later perf's file keeps the size, but not the fields that it does not know.
        size = (int) Math.min(sizeOf(attr), attr.size());
        type = attr.i32(0);
        config = attr.u64(8);
        periodOrFrequency = attr.u64(16);
        sampleType = attr.u64(24);
        addressAndIdsSize = 8 * Long.bitCount(sampleType & (ADDR | ID | STREAM_ID));
        fixedSize = addressAndIdsSize + 8 * Long.bitCount(sampleType & (IDENTIFIER | IP | TID | TIME | CPU | PERIOD));
        readFormat = attr.u64(32);
        // A big-endian compiler fills a bit field from the top.
        flags = attr.order() == ByteOrder.BIG_ENDIAN ? Long.reverse(attr.u64(40)) : attr.u64(40);
        branchType = size >= 80 ? attr.u64(72) : 0;
        userRegisterMask = size >= 88 ? attr.u64(80) : 0;
        stackCopySize = size >= 96 ? attr.i32(88) : 0;
        maxChain = size >= 112 ? attr.u16(108) : 0;
    }

    static int sizeOf(Bytes attr) {
        int size = attr.i32(4) == 0 ? SMALLEST_SIZE : attr.i32(4);
        if (size < SMALLEST_SIZE || size > LARGEST_SIZE) {
            throw new MalformedException("an event's description claims a size of " + size + " bytes");
        }
        return size;
    }

    boolean has(long field) {
        return (sampleType & field) != 0;
    }

    /** Whether a later perf wrote fields, of the attr or its samples, that are not read. */
    public boolean hasUnknownFields() {
        return size > LARGEST_KNOWN_SIZE || has(~KNOWN_FIELDS);
    }

    public long config() {
        return config;
    }

    public long frequency() {
        return flag(10) ? periodOrFrequency : 0;
    }

    public long period() {
        return flag(10) ? 0 : periodOrFrequency;
    }

    /** What a sample weighs if it has no period of its own. The kernel turns a clock's frequency into a fixed period. */
    public long usualPeriod() {
        return Math.max(1, isClock() && frequency() > 0 ? 1_000_000_000 / frequency() : period());
    }

    public long userRegisterMask() {
        return userRegisterMask;
    }

    public int stackCopySize() {
        return stackCopySize;
    }

    /** The number of frames at which the kernel stops walking. */
    public int maxChain() {
        return maxChain == 0 ? DEFAULT_MAX_CHAIN : maxChain;
    }

    /** Without it, the limit is that of the machine, which the recording does not tell. */
    public boolean statesMaxChain() {
        return maxChain != 0;
    }

    /** Whether a sample's address is more exact than its registers and its chain. */
    public boolean isPrecise() {
        return flag(15) || flag(16);
    }

    public boolean isTracepoint() {
        return type == TRACEPOINT;
    }

    public boolean isClock() {
        return type == SOFTWARE && (config == 0 || config == 1);
    }

    public boolean isPageFault() {
        return type == SOFTWARE && (config == 2 || config == 5 || config == 6);
    }

    /** The event that perf adds only to carry side records. */
    public boolean isDummy() {
        return type == SOFTWARE && config == 9;
    }

    boolean isBpfOutput() {
        return type == SOFTWARE && config == 10;
    }

    public boolean hasTime() {
        return has(TIME);
    }

    public boolean hasAddress() {
        return has(ADDR);
    }

    /** Whether samples tell of a memory access. perf asks any event for the data source when it copies stacks. */
    public boolean describesAccesses() {
        return has(WEIGHT | WEIGHT_STRUCT) || (has(DATA_SOURCE) && type >= CACHE);
    }

    public boolean hasChain() {
        return has(CALLCHAIN);
    }

    public boolean hasStackCopy() {
        return has(REGS_USER) && has(STACK_USER);
    }

    public boolean hasLbrCallStack() {
        return has(BRANCH_STACK) && (branchType & (1 << 11)) != 0;
    }

    /** Whether samples carry running totals that name their events, as those of a group sampled by its leader do. */
    public boolean hasCounterValues() {
        return has(READ) && (readFormat & CounterValues.WITH_ID) != 0;
    }

    public boolean isInherited() {
        return flag(1);
    }

    boolean excludesUser() {
        return flag(4);
    }

    public boolean excludesKernel() {
        return flag(5);
    }

    boolean stampsSideRecords() {
        return flag(18);
    }

    private boolean flag(int bit) {
        return (flags >>> bit & 1) != 0;
    }
}
