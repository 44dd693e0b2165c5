package offbox.unwind;

import offbox.arch.Architecture;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.FrameRule.Recovery;

/**
 * The rule of nearly every frame, packed in a long for the inner loop: the CFA is a register plus an offset, it is the
 * caller's stack pointer, and the return address lies at a fixed distance from it.
 */
final class QuickRule {
    /** Stands for every other rule. All quick ones are greater. */
    static final long NONE = 1;

    private static final int QUICK = 2;

    private QuickRule() {}

    static long of(FrameRule rule, Architecture arch) {
        FrameRule.Origin origin = rule.origin();
        boolean usual = origin.exact()
                && !origin.signalFrame()
                && arch.cfaAboveStackPointer() == 0
                && rule.cfaRegister() >= 0
                && !rule.describes(arch.stackPointer())
                && rule.recovers(origin.returnSlot(), Recovery.AT_OFFSET);
        if (!usual) {
            return NONE;
        }
        long returnOffset = rule.operand(origin.returnSlot());
        long packed = rule.cfaOffset() << Integer.SIZE
                | (returnOffset & 0xffff) << Short.SIZE
                | (long) rule.cfaRegister() << Byte.SIZE
                | QUICK;
        return packed > NONE && cfaOffset(packed) == rule.cfaOffset() && returnOffset(packed) == returnOffset
                ? packed
                : NONE;
    }

    static int cfaRegister(long rule) {
        return (int) rule >> Byte.SIZE & 0xff;
    }

    static long cfaOffset(long rule) {
        return rule >> Integer.SIZE;
    }

    static int returnOffset(long rule) {
        return (int) rule >> Short.SIZE;
    }
}
