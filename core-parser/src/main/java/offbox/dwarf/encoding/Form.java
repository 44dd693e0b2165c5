package offbox.dwarf.encoding;

import offbox.diagnostics.MalformedException;

/** The ways in which an attribute's value is stored. */
public final class Form {
    public static final int ADDR = 0x01;
    static final int BLOCK2 = 0x03;
    static final int BLOCK4 = 0x04;
    static final int DATA2 = 0x05;
    static final int DATA4 = 0x06;
    static final int DATA8 = 0x07;
    public static final int STRING = 0x08;
    static final int BLOCK = 0x09;
    static final int BLOCK1 = 0x0a;
    static final int DATA1 = 0x0b;
    static final int FLAG = 0x0c;
    static final int SDATA = 0x0d;
    public static final int STRP = 0x0e;
    static final int UDATA = 0x0f;
    public static final int REF_ADDR = 0x10;
    static final int REF1 = 0x11;
    static final int REF2 = 0x12;
    static final int REF4 = 0x13;
    static final int REF8 = 0x14;
    static final int REF_UDATA = 0x15;
    static final int INDIRECT = 0x16;
    static final int SEC_OFFSET = 0x17;
    static final int EXPRLOC = 0x18;
    static final int FLAG_PRESENT = 0x19;
    public static final int STRX = 0x1a;
    static final int ADDRX = 0x1b;
    public static final int REF_SUP4 = 0x1c;
    public static final int STRP_SUP = 0x1d;
    static final int DATA16 = 0x1e;
    public static final int LINE_STRP = 0x1f;
    static final int REF_SIG8 = 0x20;
    static final int IMPLICIT_CONST = 0x21;
    static final int LOCLISTX = 0x22;
    public static final int RNGLISTX = 0x23;
    public static final int REF_SUP8 = 0x24;
    public static final int STRX1 = 0x25;
    public static final int STRX2 = 0x26;
    public static final int STRX3 = 0x27;
    public static final int STRX4 = 0x28;
    static final int ADDRX1 = 0x29;
    static final int ADDRX2 = 0x2a;
    static final int ADDRX3 = 0x2b;
    static final int ADDRX4 = 0x2c;
    static final int GNU_ADDR_INDEX = 0x1f01;
    public static final int GNU_STR_INDEX = 0x1f02;
    public static final int GNU_REF_ALT = 0x1f20;
    public static final int GNU_STRP_ALT = 0x1f21;

    /** The size of a form whose values differ in length. */
    public static final int VARIABLE = -1;

    private Form() {}

    static int size(int form, FieldSizes encoding) {
        return switch (form) {
            case FLAG_PRESENT, IMPLICIT_CONST -> 0;
            case DATA1, FLAG, REF1, STRX1, ADDRX1 -> 1;
            case DATA2, REF2, STRX2, ADDRX2 -> 2;
            case STRX3, ADDRX3 -> 3;
            case DATA4, REF4, REF_SUP4, STRX4, ADDRX4 -> 4;
            case DATA8, REF8, REF_SIG8, REF_SUP8 -> 8;
            case DATA16 -> 16;
            case ADDR -> encoding.addressSize();
            case STRP, SEC_OFFSET, STRP_SUP, LINE_STRP, GNU_REF_ALT, GNU_STRP_ALT -> encoding.offsetSize();
            case REF_ADDR -> encoding.version() == 2 ? encoding.addressSize() : encoding.offsetSize();
            default -> VARIABLE;
        };
    }

    /** Reads a value as a number: for a string in place its position, for a block 0. */
    public static long read(SectionReader in, int form, FieldSizes encoding) {
        int size = size(form, encoding);
        if (size == VARIABLE) {
            return readVariable(in, form, encoding);
        }
        return size == 0 ? 0 : in.unsigned(size);
    }

    public static long readVariable(SectionReader in, int form, FieldSizes encoding) {
        switch (form) {
            case EXPRLOC, BLOCK -> in.skipBlock(in.uleb());
            case BLOCK1 -> in.skip(in.u8());
            case BLOCK2 -> in.skipBlock(in.unsigned(2));
            case BLOCK4 -> in.skipBlock(in.unsigned(4));
            case STRING -> {
                long position = in.position();
                in.skipString();
                return position;
            }
            case SDATA -> {
                return in.sleb();
            }
            case UDATA, REF_UDATA, STRX, ADDRX, LOCLISTX, RNGLISTX, GNU_ADDR_INDEX, GNU_STR_INDEX -> {
                return in.uleb();
            }
            case INDIRECT -> {
                return read(in, readIndirect(in), encoding);
            }
            default -> throw new MalformedException("attribute form 0x" + Integer.toHexString(form) + " is not known");
        }
        return 0;
    }

    /** The form that stands before an {@link #INDIRECT} value. */
    static int readIndirect(SectionReader in) {
        int form;
        do {
            form = (int) in.uleb();
        } while (form == INDIRECT);
        return form;
    }

    public static boolean isAddress(int form) {
        return form == ADDR || form == ADDRX || form == GNU_ADDR_INDEX || (form >= ADDRX1 && form <= ADDRX4);
    }

    public static boolean isReferenceInUnit(int form) {
        return form >= REF1 && form <= REF_UDATA;
    }
}
