package offbox.arch;

import java.util.List;

final class Ppc64 extends Architecture {
    private static final int LINK_SLOT = 32;
    private static final int PERF_PC = 32;
    private static final int PERF_LINK = 36;
    private static final int BRANCH = 18;
    private static final int BCTR = 0x4e800420;
    private static final int BCTRL = 0x4e800421;
    private static final int BLRL = 0x4e800021;
    /** "ld r2,24(r1)", or 40(r1) in the older ABI: it follows every call through a stub into another binary. */
    private static final int RESTORE_TOC = 0xe8410000;

    Ppc64() {
        super("ppc64le", 8, 1, 31, LINK_SLOT);
    }

    @Override
    public int slot(long dwarfNumber) {
        if (dwarfNumber == 65) {
            return LINK_SLOT;
        }
        return dwarfNumber == LINK_SLOT ? NONE : super.slot(dwarfNumber);
    }

    @Override
    public int perfIndex(int slot) {
        return slot == LINK_SLOT ? PERF_LINK : slot < LINK_SLOT ? slot : NONE;
    }

    @Override
    public int perfIndexOfPc(long sampledRegisters) {
        return PERF_PC;
    }

    @Override
    public long callBefore(Code code, long returnAddress) {
        long at = returnAddress - 4;
        int instruction = (at & 3) == 0 ? code.i32(at) : 0;
        if (instruction >>> 26 == BRANCH && (instruction & 3) == 1) {
            boolean throughStub = (code.i32(returnAddress) & 0xffffffc0) == RESTORE_TOC;
            return throughStub ? INDIRECT_CALL : at + signed(instruction & ~3, 26);
        }
        return instruction == BCTRL || instruction == BLRL ? INDIRECT_CALL : NOT_A_CALL;
    }

    @Override
    public long jumpAt(Code code, long address) {
        int instruction = code.i32(address);
        if (instruction == BCTR) {
            return INDIRECT_JUMP;
        }
        return instruction >>> 26 == BRANCH && (instruction & 3) == 0 ? address + signed(instruction, 26) : NOT_A_JUMP;
    }

    @Override
    public int instructionAlignment() {
        return 4;
    }

    /** A callee keeps the return address in its caller's frame. */
    @Override
    public int stackPointerAboveReturnAddress() {
        return -16;
    }

    @Override
    public boolean chainsHoldLinkRegister() {
        return true;
    }

    @Override
    public List<SignalFrame> signalFrames() {
        int[] words = SignalFrame.inOrder(LINK_SLOT + 1);
        words[LINK_SLOT] = PERF_LINK;
        return List.of(SignalFrame.of(360, 8, PERF_PC, words));
    }
}
