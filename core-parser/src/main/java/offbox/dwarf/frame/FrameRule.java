package offbox.dwarf.frame;

import offbox.bytes.Bytes;
import offbox.bytes.Cursor;

/**
 * How to find the caller's registers at one address, in the terms of DWARF: first the canonical frame address (CFA), then
 * each saved register from that. A register that is not described keeps its value. Registers are named by slot.
 */
public final class FrameRule {
    /** The {@link #cfaRegister} of a CFA that an expression computes; {@link #cfaOffset} then locates the expression. */
    public static final int BY_EXPRESSION = -2;

    public enum Recovery {
        UNDEFINED,
        /** Stored at the CFA plus the operand. */
        AT_OFFSET,
        /** Is the CFA plus the operand. */
        OFFSET_VALUE,
        IN_REGISTER,
        AT_EXPRESSION,
        EXPRESSION_VALUE
    }

    static final int RECOVERY_BITS = 3;

    private static final Recovery[] RECOVERIES = Recovery.values();

    private final int cfaRegister;
    private final long cfaOffset;
    private final long described;
    /** For each described slot, lowest first: the operand, above the recovery. */
    private final long[] recoveries;

    private final Origin origin;

    /**
     * What holds for all rules of a function.
     *
     * @param signalFrame it returns to code that was interrupted, not to a call
     * @param exact it holds at every instruction, the prologue and epilogue included
     * @param expressions the section that holds them
     */
    public record Origin(
            long start,
            long end,
            int returnSlot,
            boolean signalFrame,
            boolean exact,
            Bytes expressions,
            Convention convention) {
        Origin(long start, long end, int returnSlot, boolean signalFrame, boolean exact, Bytes expressions) {
            this(start, end, returnSlot, signalFrame, exact, expressions, Convention.NATIVE);
        }
    }

    /** How a function uses the stack. */
    public enum Convention {
        NATIVE,
        /** Go's: every function that calls has a frame record. */
        GO,
        /** Go code that calls on another stack than it was called on, and then comes back. */
        GO_SWITCH,
        /** Go code that leaves its goroutine's stack, and does not come back. */
        GO_DEPARTURE
    }

    FrameRule(int cfaRegister, long cfaOffset, long described, long[] recoveries, Origin origin) {
        this.cfaRegister = cfaRegister;
        this.cfaOffset = cfaOffset;
        this.described = described;
        this.recoveries = recoveries;
        this.origin = origin;
    }

    public int cfaRegister() {
        return cfaRegister;
    }

    public long cfaOffset() {
        return cfaOffset;
    }

    public boolean describes(int slot) {
        return (described >>> slot & 1) != 0;
    }

    /** Only for a slot that is described. */
    public Recovery recovery(int slot) {
        return RECOVERIES[(int) entry(slot) & ((1 << RECOVERY_BITS) - 1)];
    }

    public long operand(int slot) {
        return entry(slot) >> RECOVERY_BITS;
    }

    private long entry(int slot) {
        return recoveries[Long.bitCount(described & ((1L << slot) - 1))];
    }

    public boolean recovers(int slot, Recovery recovery) {
        return describes(slot) && recovery(slot) == recovery;
    }

    /** Whether nothing calls this code: it is where a thread starts. */
    public boolean isOutermost() {
        return recovers(origin.returnSlot(), Recovery.UNDEFINED);
    }

    public Origin origin() {
        return origin;
    }

    Cursor expression(long operand) {
        Cursor block = origin.expressions().cursor(operand);
        return block.bytes(block.uleb()).cursor(0);
    }
}
