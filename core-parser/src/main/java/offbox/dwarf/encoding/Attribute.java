package offbox.dwarf.encoding;

/** The attributes that are read, numbered densely so that an entry's values fit in one small array. */
public final class Attribute {
    static final int IGNORED = 0;
    public static final int SIBLING = 1;
    public static final int NAME = 2;
    public static final int LINKAGE_NAME = 3;
    public static final int LOW_PC = 4;
    public static final int HIGH_PC = 5;
    public static final int RANGES = 6;
    /** The abstract origin or the specification: the entry that says more about this one. */
    public static final int ORIGIN = 7;

    public static final int CALL_FILE = 8;
    public static final int CALL_LINE = 9;
    public static final int LINE_TABLE = 10;
    public static final int LANGUAGE = 11;
    public static final int COMPILATION_FOLDER = 12;
    public static final int STRING_OFFSETS_BASE = 13;
    public static final int ADDRESS_BASE = 14;
    public static final int RANGE_LISTS_BASE = 15;
    public static final int GNU_RANGES_BASE = 16;
    public static final int SPLIT_NAME = 17;
    public static final int GNU_SPLIT_ID = 18;
    public static final int DECLARED_FILE = 19;
    public static final int DECLARED_LINE = 20;
    public static final int DECLARED_COLUMN = 21;
    static final int COUNT = 22;

    private Attribute() {}

    /** Translates a DW_AT code. */
    static int of(int code) {
        return switch (code) {
            case 0x01 -> SIBLING;
            case 0x03 -> NAME;
            case 0x10 -> LINE_TABLE;
            case 0x11 -> LOW_PC;
            case 0x12 -> HIGH_PC;
            case 0x13 -> LANGUAGE;
            case 0x1b -> COMPILATION_FOLDER;
            case 0x31, 0x47 -> ORIGIN;
            case 0x39 -> DECLARED_COLUMN;
            case 0x3a -> DECLARED_FILE;
            case 0x3b -> DECLARED_LINE;
            case 0x55 -> RANGES;
            case 0x58 -> CALL_FILE;
            case 0x59 -> CALL_LINE;
            case 0x6e, 0x2007 -> LINKAGE_NAME;
            case 0x72 -> STRING_OFFSETS_BASE;
            case 0x73, 0x2133 -> ADDRESS_BASE;
            case 0x74 -> RANGE_LISTS_BASE;
            case 0x76, 0x2130 -> SPLIT_NAME;
            case 0x2131 -> GNU_SPLIT_ID;
            case 0x2132 -> GNU_RANGES_BASE;
            default -> IGNORED;
        };
    }
}
