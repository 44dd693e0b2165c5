package offbox.dwarf.frame;

import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;

/** Reads the encoded pointers (DW_EH_PE_*) of a section that is loaded at {@code sectionAddress}. */
record PointerReader(long sectionAddress, int wordSize) {
    static final int PLAIN = 0;
    static final int OMITTED = 0xff;

    private static final int FROM_HERE = 0x10;
    private static final int FROM_SECTION = 0x30;
    private static final int ALIGNED = 0x50;

    long pointer(Cursor cursor, int encoding) {
        long here = sectionAddress + cursor.position();
        long base = switch (encoding & 0x70) {
            case FROM_HERE -> here;
            case FROM_SECTION -> sectionAddress;
            case ALIGNED -> {
                cursor.skip(-here & (wordSize - 1));
                yield 0;
            }
            default -> 0;
        };
        long address = base + number(cursor, encoding);
        return wordSize == 4 ? address & 0xffffffffL : address;
    }

    long number(Cursor cursor, int encoding) {
        return switch (encoding & 0x0f) {
            case PLAIN, 0x8 -> cursor.word(wordSize);
            case 0x1 -> cursor.uleb();
            case 0x2 -> cursor.u16();
            case 0x3 -> cursor.u32();
            case 0x4, 0xc -> cursor.u64();
            case 0x9 -> cursor.sleb();
            case 0xa -> (short) cursor.u16();
            case 0xb -> cursor.i32();
            default -> throw new MalformedException("a pointer has the unknown encoding " + encoding);
        };
    }
}
