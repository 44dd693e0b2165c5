package offbox.arch;

import java.util.List;

final class RiscV64 extends Architecture {
    private static final int ZERO = 0;
    private static final int RA = 1;
    private static final int JAL = 0x6f;
    private static final int JALR = 0x67;
    private static final int AUIPC = 0x17;

    RiscV64() {
        super("riscv64", 8, 2, 8, RA);
    }

    /** Where x0 would be, perf and the signal frame have the program counter. */
    @Override
    public int perfIndex(int slot) {
        return slot > 0 && slot < 32 ? slot : NONE;
    }

    @Override
    public int perfIndexOfPc(long sampledRegisters) {
        return 0;
    }

    @Override
    public long callBefore(Code code, long returnAddress) {
        long near = jal(code, returnAddress - 4, RA);
        long direct = near != NOT_A_JUMP ? near : auipcJalr(code, returnAddress - 8, RA);
        if (direct != NOT_A_JUMP) {
            return direct;
        }
        int compressed = code.u16(returnAddress - 2);
        boolean indirect =
                is(code.i32(returnAddress - 4), JALR, RA) || ((compressed & 0xf07f) == 0x9002 && compressed != 0x9002);
        return indirect ? INDIRECT_CALL : NOT_A_CALL;
    }

    @Override
    public long jumpAt(Code code, long address) {
        int half = code.u16(address);
        if ((half & 0xe003) == 0xa001) {
            int offset = (half >> 1 & 0xb40) | (half >> 7 & 0x10) | (half << 2 & 0x400) | (half << 1 & 0x80);
            return address + signed(offset | (half >> 2 & 0xe) | (half << 3 & 0x20), 12);
        }
        if ((half & 0xf07f) == 0x8002 && (half >> 7 & 31) > RA) {
            return INDIRECT_JUMP;
        }
        long near = jal(code, address, ZERO);
        return near != NOT_A_JUMP ? near : auipcJalr(code, address, ZERO);
    }

    private static long jal(Code code, long address, int link) {
        int word = code.i32(address);
        int offset = (word >> 11 & 0x100000) | (word & 0xff000) | (word >> 9 & 0x800) | (word >> 20 & 0x7fe);
        return is(word, JAL, link) ? address + signed(offset, 21) : NOT_A_JUMP;
    }

    private static long auipcJalr(Code code, long address, int link) {
        int upper = code.i32(address);
        int jump = code.i32(address + 4);
        boolean paired = is(jump, JALR, link) && is(upper, AUIPC, jump >> 15 & 31);
        return paired ? address + (upper & 0xfffff000) + (jump >> 20) : NOT_A_JUMP;
    }

    private static boolean is(int instruction, int opcode, int destination) {
        return (instruction & 0xfff) == (destination << 7 | opcode);
    }

    @Override
    public int instructionAlignment() {
        return 2;
    }

    @Override
    public List<SignalFrame> signalFrames() {
        return List.of(SignalFrame.of(304, 8, 0, SignalFrame.inOrder(32)));
    }
}
