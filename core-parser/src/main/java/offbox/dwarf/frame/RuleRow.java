package offbox.dwarf.frame;

import offbox.arch.Architecture;
import offbox.arch.SignalFrame;
import offbox.bytes.Bytes;
import offbox.dwarf.frame.FrameRule.Recovery;

/** A {@link FrameRule} while it is being worked out. */
public final class RuleRow {
    /** Holds a return address that belongs to no register. */
    static final int SPARE_SLOT = 34;

    int cfaRegister = Architecture.NONE;
    long cfaOffset;

    /** The addresses at which it holds, once instructions have been run up to one of them. */
    long from;

    long to;

    private long described;
    private final long[] recoveries;

    RuleRow() {
        recoveries = new long[SPARE_SLOT + 1];
    }

    RuleRow(RuleRow other) {
        cfaRegister = other.cfaRegister;
        cfaOffset = other.cfaOffset;
        described = other.described;
        // The quick compiler makes clone() a call into the JVM.
        recoveries = new long[SPARE_SLOT + 1];
        System.arraycopy(other.recoveries, 0, recoveries, 0, recoveries.length);
    }

    /** The rule of code that has just been called and has touched nothing, such as a linker's stub. */
    public static FrameRule justCalled(Architecture arch, long start, long end) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.stackPointer();
        row.cfaOffset = arch.cfaAboveStackPointer();
        int returnSlot = arch.linkRegister();
        if (returnSlot == Architecture.NONE) {
            returnSlot = SPARE_SLOT;
            row.cfaOffset = arch.wordSize();
            row.set(returnSlot, Recovery.AT_OFFSET, -arch.wordSize());
        }
        return row.toRule(new FrameRule.Origin(start, end, returnSlot, false, false, Bytes.EMPTY));
    }

    /** The rule of a signal trampoline. */
    public static FrameRule of(Architecture arch, SignalFrame frame) {
        RuleRow row = new RuleRow();
        row.cfaRegister = arch.stackPointer();
        for (int slot = 0; slot < frame.slotCount(); slot++) {
            row.set(slot, Recovery.AT_OFFSET, frame.offsetOf(slot));
        }
        row.set(SPARE_SLOT, Recovery.AT_OFFSET, frame.pcOffset());
        return row.toRule(new FrameRule.Origin(0, 0, SPARE_SLOT, true, true, Bytes.EMPTY));
    }

    /** The rule of code whose frame record lies where a register points, and ends its frame. */
    public static FrameRule ofRecord(Architecture arch, int register) {
        RuleRow row = twoWords(arch, register);
        row.set(arch.framePointer(), Recovery.AT_OFFSET, -row.cfaOffset);
        return row.toRule(new FrameRule.Origin(0, 0, SPARE_SLOT, false, false, Bytes.EMPTY));
    }

    /** The rule of code that has put one word of padding under its return address. */
    public static FrameRule ofPadding(Architecture arch) {
        return twoWords(arch, arch.stackPointer())
                .toRule(new FrameRule.Origin(0, 0, SPARE_SLOT, false, false, Bytes.EMPTY));
    }

    private static RuleRow twoWords(Architecture arch, int register) {
        RuleRow row = new RuleRow();
        row.cfaRegister = register;
        row.cfaOffset = 2L * arch.wordSize();
        row.set(SPARE_SLOT, Recovery.AT_OFFSET, -arch.wordSize());
        return row;
    }

    void set(int slot, Recovery recovery, long operand) {
        if (slot != Architecture.NONE) {
            described |= 1L << slot;
            recoveries[slot] = operand << FrameRule.RECOVERY_BITS | recovery.ordinal();
        }
    }

    void forget(int slot) {
        if (slot != Architecture.NONE) {
            described &= ~(1L << slot);
        }
    }

    void restore(int slot, RuleRow initial) {
        forget(slot);
        if (slot != Architecture.NONE) {
            described |= initial.described & 1L << slot;
            recoveries[slot] = initial.recoveries[slot];
        }
    }

    FrameRule toRule(FrameRule.Origin origin) {
        long[] dense = new long[Long.bitCount(described)];
        int count = 0;
        for (long left = described; left != 0; left &= left - 1) {
            dense[count++] = recoveries[Long.numberOfTrailingZeros(left)];
        }
        return new FrameRule(cfaRegister, cfaOffset, described, dense, origin);
    }
}
