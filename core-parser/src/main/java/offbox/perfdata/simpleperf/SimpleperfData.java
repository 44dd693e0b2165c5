package offbox.perfdata.simpleperf;

import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;
import offbox.bytes.Bytes;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** The header sections and records that only simpleperf writes. For a recording of perf it stays empty. */
public final class SimpleperfData {
    public static final int FIRST_FEATURE = 128;
    public static final int LAST_FEATURE = 134;
    public static final int FIRST_RECORD = 32769;
    public static final int EVENT_IDS = 32774;
    public static final int TRACING_DATA = 32777;
    public static final int LAST_RECORD = 32778;

    private static final int FILES = 128;
    private static final int FACTS = 129;
    private static final int FILES_AS_PROTOBUF = 132;
    private static final int KALLSYMS = 32769;
    private static final int FILE = 32770;
    private static final int SYMBOL = 32771;
    private static final int PIECE = 32772;
    private static final int LAST_PIECE = 32773;
    private static final int HEADER_SIZE = 8;
    private static final int LARGEST_RECORD = 64 << 20;

    private final EmbeddedSymbols symbols = new EmbeddedSymbols();
    private final Map<String, String> facts = new HashMap<>();
    private final Map<Long, EmbeddedFile> filesById = new HashMap<>();
    private final ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    private boolean present;

    public void readFeature(int feature, Bytes section) {
        present = true;
        if (feature == FILES || feature == FILES_AS_PROTOBUF) {
            FileSections.read(section, feature == FILES_AS_PROTOBUF, symbols::add);
        } else if (feature == FACTS) {
            Cursor pairs = section.cursor(0);
            while (pairs.remaining() > 0) {
                facts.put(pairs.string(), pairs.string());
            }
        }
    }

    /**
     * Takes one of its records, and keeps nothing of the bytes. One that is too long for a header's size comes in pieces.
     *
     * @return a copy of the whole record, if it is for the caller to read
     */
    public @Nullable Bytes readRecord(Bytes record) {
        present = true;
        if (record.i32(0) == PIECE) {
            if (pieces.size() > LARGEST_RECORD) {
                throw new MalformedException("a record in pieces has no end");
            }
            pieces.writeBytes(record.copy(HEADER_SIZE, record.size() - HEADER_SIZE));
            return null;
        }
        Bytes whole = Bytes.of(record.i32(0) == LAST_PIECE ? pieces.toByteArray() : record.copy(0, record.size()));
        pieces.reset();
        switch (whole.i32(0)) {
            case KALLSYMS -> symbols.setKallsyms(whole.slice(12, whole.u32(8)));
            case FILE -> {
                EmbeddedFile file =
                        new EmbeddedFile(whole.string(32), whole.i32(8), whole.u64(24), EmbeddedFile.UNKNOWN_OFFSET);
                filesById.put(whole.u64(16), file);
                symbols.add(file);
            }
            case SYMBOL -> {
                EmbeddedFile file = filesById.get(whole.u64(24));
                if (file != null) {
                    file.add(new Symbol(whole.string(32), whole.u64(8), whole.u64(16)));
                }
            }
            default -> {
                return whole;
            }
        }
        return null;
    }

    public boolean isPresent() {
        return present;
    }

    public EmbeddedSymbols symbols() {
        return symbols;
    }

    /** The name under which an event was asked for. */
    public @Nullable String eventName(int type, long config) {
        String end = "," + type + "," + Long.toUnsignedString(config);
        for (String line : facts.getOrDefault("event_type_info", "").split("\n", -1)) {
            if (line.endsWith(end)) {
                return line.substring(0, line.length() - end.length());
            }
        }
        return null;
    }

    /** Whether it was recorded with --trace-offcpu. */
    public boolean tracesOffCpu() {
        return "true".equals(facts.get("trace_offcpu"));
    }

    /** "simpleperf 1.build.7013024". */
    public @Nullable String version() {
        return facts.containsKey("simpleperf_version") ? "simpleperf " + facts.get("simpleperf_version") : null;
    }

    /** "Google Pixel 4 XL (Android 10)". */
    public @Nullable String device() {
        String[] makerAndModel = facts.getOrDefault("product_props", "").split(":", -1);
        String android = facts.containsKey("android_version") ? " (Android " + facts.get("android_version") + ")" : "";
        return makerAndModel.length < 2 ? null : makerAndModel[0] + " " + makerAndModel[1] + android;
    }
}
