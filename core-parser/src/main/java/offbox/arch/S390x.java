package offbox.arch;

import java.util.List;

final class S390x extends Architecture {
    private static final int PERF_PC = 33;
    private static final int FIRST_FLOAT = 16;
    /** Leaf functions park general registers in floating-point ones, which DWARF numbers in this order. */
    private static final int[] FLOAT_ORDER = {0, 2, 4, 6, 1, 3, 5, 7, 8, 10, 12, 14, 9, 11, 13, 15};

    private static final int BRASL_R14 = 0xc0e5;
    private static final int BRAS_R14 = 0xa7e5;
    private static final int BASR_R14 = 0x0de0;

    S390x() {
        super("s390x", 8, 15, 11, 14);
    }

    @Override
    public int perfIndex(int slot) {
        return slot < FIRST_FLOAT ? slot : slot < 32 ? FIRST_FLOAT + FLOAT_ORDER[slot - FIRST_FLOAT] : NONE;
    }

    @Override
    public int perfIndexOfPc(long sampledRegisters) {
        return PERF_PC;
    }

    @Override
    public long callBefore(Code code, long returnAddress) {
        if (code.u16(returnAddress - 6) == BRASL_R14) {
            return returnAddress - 6 + 2L * code.i32(returnAddress - 4);
        }
        if (code.u16(returnAddress - 4) == BRAS_R14) {
            return returnAddress - 4 + 2 * signed(code.u16(returnAddress - 2), 16);
        }
        return (code.u16(returnAddress - 2) & 0xfff0) == BASR_R14 ? INDIRECT_CALL : NOT_A_CALL;
    }

    @Override
    public long jumpAt(Code code, long address) {
        return switch (code.u16(address) & 0xff0f) {
            case 0xc004 -> address + 2L * code.i32(address + 2);
            case 0xa704 -> address + 2 * signed(code.u16(address + 2), 16);
            case 0x0701 -> INDIRECT_JUMP; // br %r1
            default -> NOT_A_JUMP;
        };
    }

    @Override
    public int instructionAlignment() {
        return 2;
    }

    /** The CFA lies beyond the caller's register save area. */
    @Override
    public int cfaAboveStackPointer() {
        return 160;
    }

    /** A callee keeps the return address in its caller's register save area. */
    @Override
    public int stackPointerAboveReturnAddress() {
        return -112;
    }

    @Override
    public List<SignalFrame> signalFrames() {
        int[] words = SignalFrame.inOrder(FIRST_FLOAT);
        return List.of(SignalFrame.of(192, 8, -1, words), SignalFrame.of(352, 8, -1, words));
    }
}
