package offbox.perfdata;

import offbox.perfdata.simpleperf.SimpleperfData;

/** The numbers in a record's header. The kernel writes the types below 64, perf the others. */
public final class RecordType {
    public static final int SAMPLE = 9;
    public static final int CALLCHAIN_DEFERRED = 22;

    static final int MMAP = 1;
    static final int LOST = 2;
    static final int COMM = 3;
    static final int EXIT = 4;
    static final int THROTTLE = 5;
    static final int UNTHROTTLE = 6;
    static final int FORK = 7;
    static final int MMAP2 = 10;
    static final int LOST_SAMPLES = 13;
    static final int SWITCH = 14;
    static final int SWITCH_CPU_WIDE = 15;
    static final int KSYMBOL = 17;
    static final int ATTR = 64;
    static final int TRACING_DATA = 66;
    static final int BUILD_ID = 67;
    static final int AUXTRACE = 71;
    static final int STAT = 76;
    static final int EVENT_UPDATE = 78;
    static final int FEATURE = 80;
    static final int COMPRESSED = 81;
    static final int COMPRESSED2 = 83;

    static final int HEADER_SIZE = 8;

    private static final int LAST_OF_PERF = 86;
    private static final int LARGEST_TRACING_HEADER = 16;

    private RecordType() {}

    static boolean isKnown(int type) {
        return (type >= MMAP && type <= CALLCHAIN_DEFERRED)
                || (type >= ATTR && type <= LAST_OF_PERF)
                || isOfSimpleperf(type);
    }

    static boolean isOfSimpleperf(int type) {
        return type >= SimpleperfData.FIRST_RECORD && type <= SimpleperfData.LAST_RECORD;
    }

    /** simpleperf puts the tracing data into the record, where perf lets it follow. */
    static boolean holdsItsTracingData(int type, int size) {
        return (type == TRACING_DATA && size > LARGEST_TRACING_HEADER) || type == SimpleperfData.TRACING_DATA;
    }
}
