package offbox.dwarf.frame;

import offbox.bytes.Bytes;
import offbox.bytes.Cursor;

/** .eh_frame_hdr: where .eh_frame lies, and usually the linker's sorted table of its functions. */
final class FrameHeader implements FrameSection.Index {
    /** Four signed bytes, counted from the header's start: the only table that linkers write. */
    private static final int USUAL_ENCODING = 0x3b;

    private final long address;
    private final long frameAddress;
    /** Pairs of a function's address and its entry's. */
    private final int[] table;

    FrameHeader(Bytes header, long address, int wordSize) {
        this.address = address;
        PointerReader pointers = new PointerReader(address, wordSize);
        Cursor cursor = header.cursor(4);
        frameAddress = pointers.pointer(cursor, header.u8(1));
        boolean usable = header.u8(0) == 1 && header.u8(2) != PointerReader.OMITTED && header.u8(3) == USUAL_ENCODING;
        long count = usable ? pointers.pointer(cursor, header.u8(2)) : 0;
        table = new int[count > 0 && count <= cursor.remaining() / 8 ? 2 * (int) count : 0];
        header.buffer(cursor.position(), 4L * table.length).asIntBuffer().get(table);
    }

    long frameAddress() {
        return frameAddress;
    }

    @Override
    public int size() {
        return table.length / 2;
    }

    @Override
    public long start(int function) {
        return address + table[2 * function];
    }

    @Override
    public long entry(int function) {
        return address + table[2 * function + 1] - frameAddress;
    }
}
