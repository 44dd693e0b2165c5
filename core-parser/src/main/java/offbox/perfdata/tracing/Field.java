package offbox.perfdata.tracing;

import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * One field of a tracepoint's payload.
 *
 * @param type as declared, without the name and the array's length: "const char *"
 * @param length how many elements a {@link Layout#ARRAY} was declared with; 0 if that is not a plain number
 */
public record Field(String name, String type, Layout layout, int offset, int size, boolean signed, int length) {
    public enum Layout {
        SCALAR,
        ARRAY,
        /** 32 bits that hold the offset and length of the data, from the payload's start. */
        DATA_LOC,
        /** The same, from the end of this field. */
        REL_LOC
    }

    /** From a line such as "field:pid_t pid; offset:24; size:4; signed:1;". Null if it makes no sense. */
    static @Nullable Field parse(String line) {
        String declaration = property(line, "field");
        long offset = Literals.parse(property(line, "offset"));
        long size = Literals.parse(property(line, "size"));
        if (offset < 0 || offset > 0xffff || size < 0 || size > 0xffff) {
            return null;
        }
        Layout layout = Layout.SCALAR;
        long length = 0;
        int bracket = declaration.lastIndexOf('[');
        if (bracket > 0 && declaration.endsWith("]")) {
            layout = Layout.ARRAY;
            length = Literals.parse(declaration.substring(bracket + 1, declaration.length() - 1));
            declaration = declaration.substring(0, bracket);
        }
        int nameStart = Math.max(declaration.lastIndexOf(' '), declaration.lastIndexOf('*')) + 1;
        String name = declaration.substring(nameStart);
        String type = declaration.substring(0, nameStart).strip();
        if (type.startsWith("__data_loc") || type.startsWith("__rel_loc")) {
            layout = type.startsWith("__data_loc") ? Layout.DATA_LOC : Layout.REL_LOC;
            type = type.substring(type.indexOf(' ') + 1).replace("[]", "");
        }
        boolean signed = property(line, "signed").equals("1");
        int elements = length > 0 && length <= size ? (int) length : 0;
        return name.isEmpty() ? null : new Field(name, type, layout, (int) offset, (int) size, signed, elements);
    }

    private static String property(String line, String key) {
        for (String part : line.split(";", -1)) {
            String property = part.strip();
            int colon = property.indexOf(':');
            if (colon >= 0 && property.startsWith(key)) {
                return property.substring(colon + 1).strip();
            }
        }
        return "";
    }

    /** Whether {@link #read} can read it. */
    public boolean isInteger() {
        return layout == Layout.SCALAR && isIntegerSize(size);
    }

    /** The size of one element of an array of integers, or 0 if this is none. */
    public int elementSize() {
        return length > 0 && size % length == 0 && isIntegerSize(size / length) ? size / length : 0;
    }

    /** The least size of a payload that holds this field. */
    public int end() {
        return offset + size;
    }

    /** Its value in a payload. */
    public long read(Bytes payload) {
        return integer(payload, offset, size);
    }

    public long readElement(Bytes payload, int index) {
        int each = size / length;
        return integer(payload, offset + (long) index * each, each);
    }

    private long integer(Bytes bytes, long at, int width) {
        return switch (width) {
            case 1 -> signed ? (byte) bytes.u8(at) : bytes.u8(at);
            case 2 -> signed ? (short) bytes.u16(at) : bytes.u16(at);
            case 4 -> signed ? bytes.i32(at) : bytes.u32(at);
            default -> bytes.u64(at);
        };
    }

    private static boolean isIntegerSize(int size) {
        return size == 1 || size == 2 || size == 4 || size == 8;
    }
}
