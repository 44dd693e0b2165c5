package offbox.arch;

/** The instruction encodings that x86-64 and i386 share. */
abstract class X86 extends Architecture {
    private static final int PERF_PC = 8;
    private static final int LONGEST_INDIRECT_CALL = 7;

    X86(String name, int wordSize, int stackPointer, int framePointer) {
        super(name, wordSize, stackPointer, framePointer, NONE);
    }

    @Override
    public int perfIndexOfPc(long sampledRegisters) {
        return PERF_PC;
    }

    @Override
    public long callBefore(Code code, long returnAddress) {
        long target = returnAddress + code.i32(returnAddress - 4);
        if (code.u8(returnAddress - 5) == 0xe8 && code.holds(target, 1)) {
            return target;
        }
        for (int length = 2; length <= LONGEST_INDIRECT_CALL; length++) {
            if (indirectCallLength(code, returnAddress - length) == length) {
                return INDIRECT_CALL;
            }
        }
        return NOT_A_CALL;
    }

    /** The length of the "call r/m" at this address, without prefixes; 0 if there is none. */
    private static int indirectCallLength(Code code, long address) {
        int operand = code.u8(address + 1);
        if (code.u8(address) != 0xff || (operand >> 3 & 7) != 2) {
            return 0;
        }
        int mode = operand >> 6;
        if (mode == 3) {
            return 2;
        }
        boolean indexed = (operand & 7) == 4;
        int base = (indexed ? code.u8(address + 2) : operand) & 7;
        int displacement = mode == 1 ? 1 : mode == 2 || base == 5 ? 4 : 0;
        return 2 + (indexed ? 1 : 0) + displacement;
    }

    @Override
    public long jumpAt(Code code, long address) {
        int opcode = code.u8(address);
        if (opcode == 0xe9) {
            return address + 5 + code.i32(address + 1);
        }
        if (opcode == 0xeb) {
            return address + 2 + signed(code.u8(address + 1), 8);
        }
        if (opcode == 0xff && (code.u8(address + 1) >> 3 & 7) == 4) {
            return INDIRECT_JUMP;
        }
        boolean conditional = opcode == 0x0f && (code.u8(address + 1) & 0xf0) == 0x80;
        return conditional ? address + 6 + code.i32(address + 2) : NOT_A_JUMP;
    }

    @Override
    public int instructionAlignment() {
        return 1;
    }

    @Override
    public boolean hasFrameRecords() {
        return true;
    }
}
