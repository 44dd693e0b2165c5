package offbox.arch;

import offbox.bytes.Bytes;

/** Machine code by its address in the ELF file. Outside of it, everything reads as 0, which is no call anywhere. */
public record Code(Bytes bytes, long firstAddress) {
    int u8(long address) {
        return holds(address, 1) ? bytes.u8(address - firstAddress) : 0;
    }

    int u16(long address) {
        return holds(address, 2) ? bytes.u16(address - firstAddress) : 0;
    }

    public int i32(long address) {
        return holds(address, 4) ? bytes.i32(address - firstAddress) : 0;
    }

    public boolean holds(long address, int length) {
        return bytes.holds(address - firstAddress, length);
    }
}
