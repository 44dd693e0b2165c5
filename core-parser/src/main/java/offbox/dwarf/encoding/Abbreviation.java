package offbox.dwarf.encoding;

import java.util.Arrays;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;

/** The layout shared by many entries, with what it takes to skip one worked out beforehand. */
public final class Abbreviation {
    /** Entries whose attributes take no bytes would otherwise cost any time per byte of input. */
    private static final int MAX_ATTRIBUTES = 256;

    private static final long[] NO_CONSTANTS = {};

    public final int tag;
    public final boolean hasChildren;

    /** A packed form, {@link Attribute} and size for each value; longer than {@link #fieldCount}. */
    public final int[] fields;

    public final int fieldCount;

    /** The values that the abbreviation itself holds, by {@link Attribute}. */
    final long[] constants;

    /** A bit for each {@link Attribute}. */
    final int attributes;

    /** The size of all values, or {@link Form#VARIABLE}. */
    public final int size;

    /** The field that points to the next sibling, or -1. */
    public final int siblingField;

    /** Reads the declaration that follows a code. */
    Abbreviation(SectionReader in, FieldSizes encoding) {
        tag = (int) in.uleb();
        hasChildren = in.u8() != 0;
        int[] packed = new int[12];
        long[] implicit = NO_CONSTANTS;
        int count = 0;
        int present = 0;
        int total = 0;
        int sibling = -1;
        for (int code = (int) in.uleb(), form = (int) in.uleb();
                code != 0 || form != 0;
                code = (int) in.uleb(), form = (int) in.uleb()) {
            int attribute = Attribute.of(code);
            if (form == Form.IMPLICIT_CONST) {
                implicit = withConstant(implicit, attribute, in.sleb());
            }
            if (attribute == Attribute.SIBLING && Form.isReferenceInUnit(form)) {
                sibling = count;
            }
            if (count == packed.length) {
                packed = grow(packed);
            }
            int fieldSize = Form.size(form, encoding);
            packed[count++] = (fieldSize << 24) | (attribute << 16) | (form & 0xffff);
            present |= 1 << attribute;
            total = total < 0 || fieldSize < 0 ? Form.VARIABLE : total + fieldSize;
        }
        fields = packed;
        fieldCount = count;
        constants = implicit;
        attributes = present;
        size = total;
        siblingField = sibling;
    }

    /** Finds one abbreviation without building its table. */
    public static Abbreviation find(Bytes section, long tableOffset, long code, FieldSizes encoding) {
        SectionReader in = new SectionReader(section, tableOffset, SectionReader.PASS / 4);
        for (long next = in.uleb(); next != 0; next = in.uleb()) {
            if (next == code) {
                return new Abbreviation(in, encoding);
            }
            skipDeclaration(in);
        }
        throw undeclared(code);
    }

    static void skipDeclaration(SectionReader in) {
        in.uleb();
        in.skip(1);
        for (long code = in.uleb(), form = in.uleb(); code != 0 || form != 0; code = in.uleb(), form = in.uleb()) {
            if (form == Form.IMPLICIT_CONST) {
                in.uleb();
            }
        }
    }

    static MalformedException undeclared(long code) {
        return new MalformedException("abbreviation " + code + " is not declared");
    }

    public static int formOf(int field) {
        return field & 0xffff;
    }

    static int attributeOf(int field) {
        return (field >> 16) & 0xff;
    }

    public static int sizeOf(int field) {
        return field >> 24;
    }

    public boolean hasCode() {
        return (attributes & ((1 << Attribute.LOW_PC) | (1 << Attribute.RANGES))) != 0;
    }

    private static long[] withConstant(long[] constants, int attribute, long value) {
        if (attribute == Attribute.IGNORED) {
            return constants;
        }
        long[] all = constants.length == 0 ? new long[Attribute.COUNT] : constants;
        all[attribute] = value;
        return all;
    }

    private static int[] grow(int[] fields) {
        if (fields.length >= MAX_ATTRIBUTES) {
            throw new MalformedException("an entry has more than " + MAX_ATTRIBUTES + " attributes");
        }
        return Arrays.copyOf(fields, Math.min(fields.length * 2, MAX_ATTRIBUTES));
    }
}
