package offbox.dwarf.encoding;

/** The kinds of entry that matter for naming code. */
public final class Tag {
    static final int CLASS = 0x02;
    static final int ENUMERATION = 0x04;
    static final int LEXICAL_BLOCK = 0x0b;
    static final int STRUCTURE = 0x13;
    static final int UNION = 0x17;
    public static final int INLINED_SUBROUTINE = 0x1d;
    static final int MODULE = 0x1e;
    static final int CATCH_BLOCK = 0x25;
    public static final int SUBPROGRAM = 0x2e;
    static final int TRY_BLOCK = 0x32;
    public static final int NAMESPACE = 0x39;

    private Tag() {}

    public static boolean isBlock(int tag) {
        return tag == LEXICAL_BLOCK || tag == TRY_BLOCK || tag == CATCH_BLOCK;
    }

    public static boolean isNamespace(int tag) {
        return tag == NAMESPACE || tag == MODULE;
    }

    public static boolean isType(int tag) {
        return tag == CLASS || tag == STRUCTURE || tag == UNION || tag == ENUMERATION;
    }
}
