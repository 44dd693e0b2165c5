package offbox.dwarf.frame;

import offbox.bytes.Bytes;
import offbox.bytes.Cursor;

/** .eh_frame_hdr: where .eh_frame lies, and usually the linker's sorted table of its functions. */
final class FrameHeader implements FrameSection.Index {
    /** Four signed bytes, counted from the header's start: the only table that linkers write. */
    private static final int USUAL_ENCODING = 0x3b;

    private final long address;
    private final long frameAddress;
    private final Bytes table;

    FrameHeader(Bytes header, long address, int wordSize) {
        this.address = address;
        PointerReader pointers = new PointerReader(address, wordSize);
        Cursor cursor = header.cursor(4);
        frameAddress = pointers.pointer(cursor, header.u8(1));
        boolean usable = header.u8(0) == 1 && header.u8(2) != PointerReader.OMITTED && header.u8(3) == USUAL_ENCODING;
        long count = usable ? pointers.pointer(cursor, header.u8(2)) : 0;
        table = count > 0 && count <= cursor.remaining() / 8 ? cursor.bytes(8 * count) : Bytes.EMPTY;
    }

    long frameAddress() {
        return frameAddress;
    }

    @Override
    public int size() {
        return (int) (table.size() / 8);
    }

    @Override
    public long start(int function) {
        return address + table.i32(8L * function);
    }

    @Override
    public long entry(int function) {
        return address + table.i32(8L * function + 4) - frameAddress;
    }
}
