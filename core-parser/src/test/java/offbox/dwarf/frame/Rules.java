package offbox.dwarf.frame;

import offbox.arch.Architecture;
import offbox.bytes.Bytes;
import offbox.dwarf.frame.FrameRule.Recovery;

/** Unwind rules made by hand. */
public final class Rules {
    private Rules() {}
    /** The frame takes so many bytes of the stack, the last word of which is the return address. */
    public static FrameRule ofFrame(Architecture arch, long start, long end, int bytes) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.stackPointer();
        row.cfaOffset = bytes;
        row.set(returnSlot(arch), Recovery.AT_OFFSET, -arch.wordSize());
        return row.toRule(origin(arch, start, end));
    }

    /** As {@link #ofFrame}, in Go's table, where a frame of more than the return address has a record. */
    public static FrameRule ofGo(Architecture arch, long start, long end, int bytes, FrameRule.Convention convention) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.stackPointer();
        row.cfaOffset = bytes;
        row.set(returnSlot(arch), Recovery.AT_OFFSET, -arch.wordSize());
        if (bytes > arch.wordSize()) {
            row.set(arch.framePointer(), Recovery.AT_OFFSET, -2L * arch.wordSize());
        }
        return row.toRule(new FrameRule.Origin(
                start, end, returnSlot(arch), false, convention == FrameRule.Convention.GO, Bytes.EMPTY, convention));
    }

    /** The caller's frame pointer lies under the return address, and the frame pointer points at it. */
    public static FrameRule ofFramePointer(Architecture arch, long start, long end) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.framePointer();
        row.cfaOffset = 2L * arch.wordSize();
        row.set(returnSlot(arch), Recovery.AT_OFFSET, -arch.wordSize());
        row.set(arch.framePointer(), Recovery.AT_OFFSET, -2L * arch.wordSize());
        return row.toRule(origin(arch, start, end));
    }

    public static FrameRule outermost(Architecture arch, long start, long end) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.stackPointer();
        row.set(returnSlot(arch), Recovery.UNDEFINED, 0);
        return row.toRule(origin(arch, start, end));
    }

    private static int returnSlot(Architecture arch) {
        return arch.linkRegister() == Architecture.NONE ? RuleRow.SPARE_SLOT : arch.linkRegister();
    }

    private static FrameRule.Origin origin(Architecture arch, long start, long end) {
        return new FrameRule.Origin(start, end, returnSlot(arch), false, true, Bytes.EMPTY);
    }
}
