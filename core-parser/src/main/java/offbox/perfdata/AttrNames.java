package offbox.perfdata;

import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The name that perf would give an event, for recordings that do not hold it. */
final class AttrNames {
    private static final List<String> HARDWARE =
            words("cycles instructions cache-references cache-misses branches branch-misses bus-cycles"
                    + " stalled-cycles-frontend stalled-cycles-backend ref-cycles");
    private static final List<String> SOFTWARE =
            words("cpu-clock task-clock page-faults context-switches cpu-migrations minor-faults major-faults"
                    + " alignment-faults emulation-faults dummy bpf-output cgroup-switches");
    private static final List<String> CACHES = words("L1-dcache L1-icache LLC dTLB iTLB branch node");
    private static final List<String> ACCESSES = words("loads stores prefetches");
    private static final List<String> MISSES = words("load-misses store-misses prefetch-misses");

    private AttrNames() {}

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    /** @param all the recording's events, which tell an Intel hybrid CPU from others */
    static String of(EventAttr attr, List<EventAttr> all, Map<Integer, String> pmuNames) {
        String name = plain(attr);
        if (name == null) {
            name = (attr.isTracepoint() ? "tracepoint" : "event-" + attr.type) + "-0x"
                    + Long.toHexString(attr.config());
        } else if (pmuOf(attr) != 0) {
            return pmuNames.getOrDefault(pmuOf(attr), guessPmu(pmuOf(attr), all)) + "/" + name + "/" + modifier(attr);
        }
        return withModifier(name, attr);
    }

    static String withModifier(String name, EventAttr attr) {
        return modifier(attr).isEmpty() ? name : name + ":" + modifier(attr);
    }

    private static String modifier(EventAttr attr) {
        return attr.excludesKernel() ? "u" : attr.excludesUser() ? "k" : "";
    }

    /** On a hybrid CPU, the upper half of a generic event's code is the number of the unit that counts it. */
    static int pmuOf(EventAttr attr) {
        return attr.type == EventAttr.HARDWARE || attr.type == EventAttr.CACHE ? (int) (attr.config() >>> 32) : 0;
    }

    /** Only Intel's large cores have a fixed number; its small cores are registered next, and then the smallest. */
    private static String guessPmu(int pmu, List<EventAttr> all) {
        TreeSet<Integer> pmus = new TreeSet<>();
        for (EventAttr attr : all) {
            pmus.add(pmuOf(attr));
        }
        pmus.remove(0);
        List<String> intel = List.of("cpu_core", "cpu_atom", "cpu_lowpower");
        int place = pmus.headSet(pmu).size();
        return pmus.first() == EventAttr.RAW_CODE && place < intel.size() ? intel.get(place) : "cpu_" + pmu;
    }

    private static @Nullable String plain(EventAttr attr) {
        long code = attr.config() & 0xffffffffL;
        return switch (attr.type) {
            case EventAttr.HARDWARE -> pick(HARDWARE, code);
            case EventAttr.SOFTWARE -> pick(SOFTWARE, attr.config());
            case EventAttr.CACHE -> ofCache(code);
            default -> null;
        };
    }

    /** A byte each for the cache, the operation and whether it missed. */
    private static @Nullable String ofCache(long code) {
        String cache = pick(CACHES, code & 0xff);
        String what = code >> 16 > 1 ? null : pick(code >> 16 == 0 ? ACCESSES : MISSES, (code >> 8) & 0xff);
        return cache == null || what == null ? null : cache + "-" + what;
    }

    private static @Nullable String pick(List<String> names, long index) {
        return index >= 0 && index < names.size() ? names.get((int) index) : null;
    }
}
