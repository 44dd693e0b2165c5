package offbox.arch;

import java.util.List;

final class Arm64 extends Architecture {
    private static final int PC = 32;
    /** The SVE vector length, by which frames with vector variables are sized. DWARF and perf both number it 46. */
    private static final int VECTOR_GRANULE = 46;

    private static final int VECTOR_GRANULE_SLOT = 33;
    private static final int FEWEST_ADDRESS_BITS = 36;

    Arm64() {
        super("aarch64", 8, 31, 29, 30);
    }

    @Override
    public int slot(long dwarfNumber) {
        return dwarfNumber == VECTOR_GRANULE ? VECTOR_GRANULE_SLOT : super.slot(dwarfNumber);
    }

    @Override
    public int perfIndex(int slot) {
        return slot == VECTOR_GRANULE_SLOT ? VECTOR_GRANULE : slot < PC ? slot : NONE;
    }

    @Override
    public int perfIndexOfPc(long sampledRegisters) {
        return PC;
    }

    @Override
    public Architecture compat() {
        return new Arm32();
    }

    /** Pointer authentication signs return addresses in the bits that no mapping uses. A recording has no mask. */
    @Override
    public long addressMask(long highestAddress) {
        return -1L >>> Math.min(Long.numberOfLeadingZeros(highestAddress), Long.SIZE - FEWEST_ADDRESS_BITS);
    }

    @Override
    public long callBefore(Code code, long returnAddress) {
        long at = returnAddress - 4;
        int instruction = (at & 3) == 0 ? code.i32(at) : 0;
        if (instruction >>> 26 == 0b100101) {
            return at + 4 * signed(instruction, 26);
        }
        boolean blr = (instruction & 0xfffffc1f) == 0xd63f0000;
        boolean authenticatedBlr = (instruction & 0xfefff800) == 0xd63f0800;
        return blr || authenticatedBlr ? INDIRECT_CALL : NOT_A_CALL;
    }

    @Override
    public long jumpAt(Code code, long address) {
        int instruction = code.i32(address);
        if ((instruction & 0xfffffc1f) == 0xd61f0000) {
            return INDIRECT_JUMP;
        }
        return instruction >>> 26 == 0b000101 ? address + 4 * signed(instruction, 26) : NOT_A_JUMP;
    }

    @Override
    public int instructionAlignment() {
        return 4;
    }

    @Override
    public boolean hasFrameRecords() {
        return true;
    }

    @Override
    public boolean requiresFrameRecords() {
        return true;
    }

    @Override
    public List<SignalFrame> signalFrames() {
        return List.of(SignalFrame.of(312, 8, PC, SignalFrame.inOrder(32)));
    }
}
