package offbox.perfdata.tracing;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** The layout of one tracepoint's payload, as the recording's kernel described it. */
public final class TracepointFormat {
    static final long NO_ID = Literals.NONE;

    /** An unsigned value from here up is nearly always an address. */
    private static final long LEAST_LIKELY_ADDRESS = 1L << 44;

    /**
     * A decoded field.
     *
     * @param isNumber {@code text} is a decimal integer, which JSON need not quote
     */
    public record Value(String name, String text, boolean isNumber) {}

    private final List<Field> fields = new ArrayList<>();
    private String name = "";
    private long id = NO_ID;
    private Map<String, ValueNames> valueNames = Map.of();

    private TracepointFormat() {}

    /** Never fails: a line that makes no sense is passed over. */
    public static TracepointFormat parse(String text) {
        TracepointFormat format = new TracepointFormat();
        for (String rawLine : text.split("\n", -1)) {
            String line = rawLine.strip();
            String rest = line.substring(line.indexOf(':') + 1).strip();
            if (line.startsWith("name:")) {
                format.name = rest;
            } else if (line.startsWith("ID:")) {
                format.id = Literals.parse(rest);
            } else if (line.startsWith("print fmt:")) {
                format.valueNames = ValueNames.parse(rest);
                break;
            } else if (line.startsWith("field")) {
                Field field = Field.parse(line);
                if (field != null) {
                    format.fields.add(field);
                }
            }
        }
        return format;
    }

    /** Without its system: "sched_switch". */
    public String name() {
        return name;
    }

    long id() {
        return id;
    }

    /** In order, without the "common_" fields that all tracepoints have. */
    public List<Field> fields() {
        List<Field> own = new ArrayList<>();
        for (Field field : fields) {
            if (!field.name().startsWith("common_")) {
                own.add(field);
            }
        }
        return own;
    }

    public @Nullable Field field(String name) {
        for (Field field : fields) {
            if (field.name().equals(name)) {
                return field;
            }
        }
        return null;
    }

    /** The field of that name, if {@link Field#read} can read it. */
    public @Nullable Field integer(String name) {
        Field field = field(name);
        return field != null && field.isInteger() ? field : null;
    }

    public boolean namesValuesOf(Field field) {
        return valueNames.containsKey(field.name());
    }

    /** What the kernel prints for this value, "D" or "S|W"; null if it has no name. */
    public @Nullable String nameOfValue(Field field, long value) {
        ValueNames names = valueNames.get(field.name());
        return names == null ? null : names.of(value);
    }

    /** The values of {@link #fields()}, less those that a short payload lacks. The payload has the recording's order. */
    public List<Value> decode(Bytes payload) {
        List<Value> values = new ArrayList<>();
        for (Field field : fields()) {
            if (payload.holds(field.offset(), field.size())) {
                Value value = field.isInteger() ? scalar(field, field.read(payload)) : compound(field, payload);
                if (value != null) {
                    values.add(value);
                }
            }
        }
        return values;
    }

    private Value scalar(Field field, long value) {
        String named = nameOfValue(field, value);
        if (named != null) {
            return new Value(field.name(), value + " (" + named + ")", false);
        }
        boolean address = field.type().endsWith("*")
                || field.name().equals("ip")
                || field.name().endsWith("addr")
                || field.name().endsWith("address")
                || (!field.signed() && Long.compareUnsigned(value, LEAST_LIKELY_ADDRESS) >= 0);
        return new Value(field.name(), address ? "0x" + Long.toHexString(value) : Long.toString(value), !address);
    }

    private static @Nullable Value compound(Field field, Bytes payload) {
        long start = field.offset();
        long length = field.size() == 0 ? payload.size() - start : field.size();
        if (field.layout() == Field.Layout.DATA_LOC || field.layout() == Field.Layout.REL_LOC) {
            if (field.size() != Integer.BYTES) {
                return null;
            }
            long location = payload.u32(start);
            start = (location & 0xffff) + (field.layout() == Field.Layout.REL_LOC ? field.end() : 0);
            length = location >>> 16;
        }
        if (!payload.holds(start, length)) {
            return null;
        }
        String text;
        if (field.type().equals("char") || field.type().equals("const char")) {
            text = payload.string(start, length);
        } else if (field.layout() == Field.Layout.ARRAY && field.elementSize() > 0) {
            text = elements(field, payload);
        } else {
            text = HexFormat.of().formatHex(payload.copy(start, length));
        }
        return new Value(field.name(), text, false);
    }

    private static String elements(Field field, Bytes payload) {
        boolean hex = !field.signed() && field.elementSize() >= Integer.BYTES;
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < field.length(); i++) {
            long element = field.readElement(payload, i);
            text.add(hex ? "0x" + Long.toHexString(element) : Long.toString(element));
        }
        return text.toString();
    }
}
