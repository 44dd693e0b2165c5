package offbox.arch;

import java.util.List;

/** 32-bit Arm, in both of its instruction sets. Bit 0 of a return address says that the caller is Thumb code. */
final class Arm32 extends Architecture {
    private static final int PC = 15;
    private static final int PC_UNDER_ARM64 = 32;
    private static final int BX_LR = 0x4770;
    private static final int THUMB_FRAME_POINTER = 7;

    Arm32() {
        super("armv7l", 4, 13, THUMB_FRAME_POINTER, 14);
    }

    @Override
    public int programCounter() {
        return PC;
    }

    @Override
    public int perfIndex(int slot) {
        return slot < PC ? slot : NONE;
    }

    @Override
    public int perfIndexOfPc(long sampledRegisters) {
        return (sampledRegisters >>> PC_UNDER_ARM64 & 1) != 0 ? PC_UNDER_ARM64 : PC;
    }

    @Override
    public long addressMask(long highestAddress) {
        return 0xfffffffeL;
    }

    @Override
    public long callBefore(Code code, long returnAddress) {
        return (returnAddress & 1) != 0 ? thumbCallBefore(code, returnAddress - 1) : armCallBefore(code, returnAddress);
    }

    private static long thumbCallBefore(Code code, long next) {
        int first = code.u16(next - 4);
        int second = code.u16(next - 2);
        if ((first & 0xf800) == 0xf000 && (second & 0xc000) == 0xc000) {
            boolean toArm = (second & 0x1000) == 0;
            return (toArm ? next & ~3L : next) + thumbOffset(first, second);
        }
        return (second & 0xff87) == 0x4780 ? INDIRECT_CALL : NOT_A_CALL;
    }

    private static long thumbOffset(int first, int second) {
        int sign = first >> 10 & 1;
        int high = (~(second >> 13) ^ sign) & 1;
        int low = (~(second >> 11) ^ sign) & 1;
        return signed(sign << 24 | high << 23 | low << 22 | (first & 0x3ff) << 12 | (second & 0x7ff) << 1, 25);
    }

    private static long armCallBefore(Code code, long next) {
        int instruction = (next & 3) == 0 ? code.i32(next - 4) : 0;
        long target = next + 4 + 4 * signed(instruction, 24);
        if (instruction >>> 25 == 0b1111101) {
            return target + (instruction >> 23 & 2);
        }
        if ((instruction >> 24 & 0xf) == 0xb) {
            return target;
        }
        return (instruction & 0x0ffffff0) == 0x012fff30 ? INDIRECT_CALL : NOT_A_CALL;
    }

    @Override
    public long jumpAt(Code code, long address) {
        int first = code.u16(address);
        int second = code.u16(address + 2);
        if ((first & 0xf800) == 0xf000 && (second & 0xd000) == 0x9000) {
            return address + 4 + thumbOffset(first, second);
        }
        if ((address & 3) == 0 && code.i32(address) >>> 24 == 0xea) {
            return address + 8 + 4 * signed(code.i32(address), 24);
        }
        if ((first & 0xff87) == 0x4700 && first != BX_LR) {
            return INDIRECT_JUMP;
        }
        return (first & 0xf800) == 0xe000 ? address + 4 + 2 * signed(first, 11) : NOT_A_JUMP;
    }

    @Override
    public int instructionAlignment() {
        return 2;
    }

    @Override
    public List<SignalFrame> signalFrames() {
        int[] words = SignalFrame.inOrder(PC);
        return List.of(SignalFrame.of(32, 4, PC, words), SignalFrame.of(160, 4, PC, words));
    }
}
