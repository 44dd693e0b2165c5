package offbox.perfdata;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.bytes.BuildId;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import offbox.perfdata.simpleperf.SimpleperfData;
import org.jspecify.annotations.Nullable;

/** The optional sections that describe the machine and the run. Whatever is absent or damaged is null, empty or 0. */
public final class Features {
    static final int TRACING_DATA = 1;
    static final int BUILD_IDS = 2;
    static final int HOSTNAME = 3;

    private static final int KERNEL_RELEASE = 4;
    private static final int PERF_VERSION = 5;
    private static final int ARCH = 6;
    private static final int CPU_COUNTS = 7;
    private static final int CPU_MODEL = 8;
    private static final int MEMORY = 10;
    private static final int COMMAND_LINE = 11;
    private static final int EVENT_NAMES = 12;
    private static final int PMU_NAMES = 16;
    private static final int DIRECTORY = 24;
    private static final int CLOCK = 29;
    private static final int CORE_TYPES = 30;
    private static final int LAST_KNOWN = 34;

    private static final int ID_HAS_LENGTH = 0x8000;
    private static final int LONGEST_ID = 20;
    private static final int ID_OFFSET = 12;
    private static final int PATH_OFFSET = 36;
    private static final int MOST_CPUS = 1 << 15;

    /** An entry of the table of build ids. */
    public record KnownBinary(String path, BuildId buildId, boolean inKernel) {}

    private final EventList events;
    private final Map<Integer, String> texts = new HashMap<>();
    private final List<KnownBinary> binaries = new ArrayList<>();
    private final List<String> commandLine = new ArrayList<>();
    private final Map<Integer, String> coreTypes = new HashMap<>();
    private final SimpleperfData simpleperf;
    private @Nullable Bytes tracingData;
    private long clockNanos;
    private int cpuCount;
    private long memoryBytes;
    private boolean directory;
    private int unknown;
    private int damaged;

    Features(EventList events) {
        this.events = events;
        simpleperf = events.simpleperf;
    }

    void read(long feature, Bytes section) {
        if (section.size() == 0) {
            return;
        }
        try {
            if (feature >= SimpleperfData.FIRST_FEATURE && feature <= SimpleperfData.LAST_FEATURE) {
                readOfSimpleperf((int) feature, section);
            } else if (feature < 0 || feature > LAST_KNOWN) {
                unknown++;
            } else {
                readKnown((int) feature, section);
            }
        } catch (MalformedException e) {
            damaged++;
        }
    }

    private void readOfSimpleperf(int feature, Bytes section) {
        simpleperf.readFeature(feature, section);
        for (int event = 0; event < events.size(); event++) {
            EventAttr attr = events.attr(event);
            String name = simpleperf.eventName(attr.type, attr.config());
            if (name != null) {
                events.rename(event, AttrNames.withModifier(name, attr));
            }
        }
    }

    private void readKnown(int feature, Bytes section) {
        Cursor cursor = section.cursor(0);
        switch (feature) {
            case TRACING_DATA -> tracingData = section;
            case BUILD_IDS -> readBuildIds(section);
            case HOSTNAME, KERNEL_RELEASE, PERF_VERSION, ARCH, CPU_MODEL -> texts.put(feature, text(cursor));
            case CPU_COUNTS -> cpuCount = cursor.skip(4).i32();
            case MEMORY -> memoryBytes = cursor.u64() * 1024;
            case COMMAND_LINE -> {
                for (int left = cursor.count(cursor.u32(), 4); left > 0; left--) {
                    commandLine.add(text(cursor));
                }
            }
            case EVENT_NAMES -> readEventNames(cursor);
            case PMU_NAMES -> {
                for (int left = cursor.count(cursor.u32(), 8); left > 0; left--) {
                    events.namePmu(cursor.i32(), text(cursor));
                }
            }
            case DIRECTORY -> directory = true;
            case CLOCK -> clockNanos = section.u64(16);
            case CORE_TYPES -> {
                for (int left = cursor.count(cursor.u32(), 8); left > 0; left--) {
                    readCoreType(text(cursor), text(cursor));
                }
            }
            default -> {}
        }
    }

    /** The CPUs are a list such as "0-7,16". */
    private void readCoreType(String pmu, String cpus) {
        Matcher range = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?").matcher(cpus);
        int left = MOST_CPUS;
        while (range.find()) {
            int last = Integer.parseInt(range.group(range.group(2) == null ? 1 : 2));
            for (int cpu = Integer.parseInt(range.group(1)); cpu <= last && left > 0; cpu++, left--) {
                coreTypes.put(cpu, pmu);
            }
        }
    }

    private void readBuildIds(Bytes table) {
        int shift = lacksPids(table) ? -Integer.BYTES : 0;
        for (long at = 0; at < table.size(); at += table.u16(at + 6)) {
            Bytes entry = table.slice(at, table.u16(at + 6));
            int misc = entry.u16(4);
            int length = (misc & ID_HAS_LENGTH) != 0 ? entry.u8(ID_OFFSET + LONGEST_ID) : LONGEST_ID;
            String path = entry.string(PATH_OFFSET + shift);
            BuildId id = buildId(entry, ID_OFFSET + shift, length);
            int mode = CpuMode.of(misc);
            if (id != null && mode <= CpuMode.USER) {
                binaries.add(new KnownBinary(path, id, mode == CpuMode.KERNEL));
            }
        }
    }

    /** The oldest entries have no process id, which only the kernel's name in the first one gives away. */
    private static boolean lacksPids(Bytes table) {
        return table.string(PATH_OFFSET - Integer.BYTES).equals("[kernel.kallsyms]");
    }

    /** The id at an offset; null where perf wrote zeros for a file without one. */
    static @Nullable BuildId buildId(Bytes record, int offset, int length) {
        Bytes id = record.slice(offset, Math.min(length, LONGEST_ID));
        for (int i = 0; i < id.size(); i++) {
            if (id.u8(i) != 0) {
                return BuildId.of(id);
            }
        }
        return null;
    }

    private void readEventNames(Cursor cursor) {
        int count = cursor.count(cursor.u32(), 8);
        long attrSize = cursor.u32();
        for (int event = 0; event < count; event++) {
            long idCount = cursor.skip(attrSize).u32();
            String name = text(cursor);
            Bytes ids = cursor.bytes(idCount * 8);
            int byId = idCount > 0 ? events.withId(ids.u64(0)) : EventList.UNKNOWN;
            events.rename(byId == EventList.UNKNOWN || count == events.size() ? event : byId, name);
        }
    }

    private static String text(Cursor cursor) {
        return cursor.bytes(cursor.u32()).string(0);
    }

    public @Nullable String hostname() {
        return nonEmpty(HOSTNAME);
    }

    public @Nullable String kernelRelease() {
        return nonEmpty(KERNEL_RELEASE);
    }

    public @Nullable String perfVersion() {
        return simpleperf.isPresent() ? simpleperf.version() : nonEmpty(PERF_VERSION);
    }

    public @Nullable String arch() {
        return nonEmpty(ARCH);
    }

    public @Nullable String cpuModel() {
        return simpleperf.isPresent() ? simpleperf.device() : nonEmpty(CPU_MODEL);
    }

    private @Nullable String nonEmpty(int feature) {
        String text = texts.get(feature);
        return text == null || text.isEmpty() ? null : text;
    }

    public int cpuCount() {
        return cpuCount;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    /** The samples' clock at the moment when perf started; 0 unless it was given a clock with -k. */
    public long clockNanos() {
        return clockNanos;
    }

    /** On a hybrid CPU, the kind of core of each CPU. */
    public Map<Integer, String> coreTypes() {
        return coreTypes;
    }

    public SimpleperfData simpleperf() {
        return simpleperf;
    }

    public List<String> commandLine() {
        return commandLine;
    }

    public List<KnownBinary> binaries() {
        return binaries;
    }

    public @Nullable Bytes tracingData() {
        return tracingData;
    }

    /** Whether the samples are in data.N files beside this one. */
    boolean isDirectory() {
        return directory;
    }

    public int unknownCount() {
        return unknown;
    }

    public int damagedCount() {
        return damaged;
    }
}
