package offbox.perfdata;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Puts a perf_mem_data_src into words: "load L1 hit", "load remote RAM hit, TLB miss". */
public final class DataSource {
    /** By bit, from the lowest of each field. */
    private static final List<String> OPERATIONS = List.of("", "load", "store", "prefetch", "fetch");

    private static final List<String> LEVELS = List.of(
            "",
            "",
            "",
            "L1",
            "LFB",
            "L2",
            "L3",
            "RAM",
            "remote RAM",
            "remote RAM",
            "remote cache",
            "remote cache",
            "I/O",
            "uncached");

    /** By number, in the field that has replaced those bits. */
    private static final List<String> NUMBERED_LEVELS = List.of(
            "",
            "L1",
            "L2",
            "L3",
            "L4",
            "L2 miss buffer",
            "memory-side cache",
            "L0",
            "uncached",
            "CXL",
            "I/O",
            "cache",
            "LFB",
            "RAM",
            "PMEM",
            "");

    private static final int LEVEL_BITS = 5;
    private static final int HIT = 6;
    private static final int MISS = 7;
    private static final int MODIFIED_ELSEWHERE = 23;
    private static final int LOCKED = 25;
    private static final int TLB_MISS = 28;
    private static final int LEVEL_NUMBER = 33;
    private static final int REMOTE = 37;

    private DataSource() {}

    /** Null if the CPU said nothing. */
    public static @Nullable String describe(long source) {
        String level = NUMBERED_LEVELS.get((int) (source >>> LEVEL_NUMBER & 0xf));
        if (level.isEmpty()) {
            level = names(LEVELS, source >>> LEVEL_BITS);
        } else if (has(source, REMOTE)) {
            level = "remote " + level;
        }
        String outcome = level.isEmpty() ? "" : has(source, MISS) ? " miss" : has(source, HIT) ? " hit" : "";
        String access = (names(OPERATIONS, source) + " " + level + outcome).strip();
        return access.isEmpty()
                ? null
                : access
                        + (has(source, MODIFIED_ELSEWHERE) ? ", modified by another core" : "")
                        + (has(source, LOCKED) ? ", locked" : "")
                        + (has(source, TLB_MISS) ? ", TLB miss" : "");
    }

    private static String names(List<String> byBit, long bits) {
        StringJoiner names = new StringJoiner(" or ");
        for (int bit = 0; bit < byBit.size(); bit++) {
            if (has(bits, bit) && !byBit.get(bit).isEmpty()) {
                names.add(byBit.get(bit));
            }
        }
        return names.toString();
    }

    private static boolean has(long bits, int bit) {
        return (bits >>> bit & 1) != 0;
    }
}
