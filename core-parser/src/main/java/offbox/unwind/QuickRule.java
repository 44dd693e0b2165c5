package offbox.unwind;

import offbox.arch.Architecture;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.FrameRule.Recovery;
import org.jspecify.annotations.Nullable;

/**
 * The rule of nearly every frame, in the form that the inner loop wants: the CFA is a register plus an offset, it is the
 * caller's stack pointer, and the return address lies at a fixed distance from it.
 */
final class QuickRule {
    final FrameRule whole;
    final int cfaRegister;
    final long cfaOffset;
    final long returnOffset;

    private QuickRule(FrameRule whole) {
        this.whole = whole;
        this.cfaRegister = whole.cfaRegister();
        this.cfaOffset = whole.cfaOffset();
        this.returnOffset = whole.operand(whole.origin().returnSlot());
    }

    static @Nullable QuickRule of(FrameRule rule, Architecture arch) {
        FrameRule.Origin origin = rule.origin();
        boolean usual = origin.exact()
                && !origin.signalFrame()
                && arch.cfaAboveStackPointer() == 0
                && rule.cfaRegister() >= 0
                && !rule.describes(arch.stackPointer())
                && rule.recovers(origin.returnSlot(), Recovery.AT_OFFSET);
        return usual ? new QuickRule(rule) : null;
    }
}
