package offbox.arch;

import java.util.List;

/**
 * What unwinding must know of an instruction set. To add one, write a subclass and list it in {@link Architectures}.
 *
 * <p>Registers are held in slots. A slot is the register's DWARF number, except that the few numbers above 32 that
 * matter are moved down, so that a set of slots fits a {@code long}.
 */
public abstract class Architecture {
    /** No such register, or one that unwinding has no use for. */
    public static final int NONE = -1;

    public static final long NOT_A_CALL = -1;
    public static final long INDIRECT_CALL = -2;
    public static final long NOT_A_JUMP = -1;
    public static final long INDIRECT_JUMP = -2;

    private final String name;
    private final int wordSize;
    private final int stackPointer;
    private final int framePointer;
    private final int linkRegister;

    Architecture(String name, int wordSize, int stackPointer, int framePointer, int linkRegister) {
        this.name = name;
        this.wordSize = wordSize;
        this.stackPointer = stackPointer;
        this.framePointer = framePointer;
        this.linkRegister = linkRegister;
    }

    /** As uname prints it. */
    public final String name() {
        return name;
    }

    public final int wordSize() {
        return wordSize;
    }

    public final int stackPointer() {
        return stackPointer;
    }

    public final int framePointer() {
        return framePointer;
    }

    /** The slot in which a call leaves the return address; {@link #NONE} if it pushes it. */
    public final int linkRegister() {
        return linkRegister;
    }

    /** The slot by which DWARF expressions read the program counter, if they do. */
    public int programCounter() {
        return NONE;
    }

    public int slot(long dwarfNumber) {
        return dwarfNumber >= 0 && dwarfNumber <= 32 ? (int) dwarfNumber : NONE;
    }

    /** A slot's index among perf's registers, or {@link #NONE}. */
    public abstract int perfIndex(int slot);

    public abstract int perfIndexOfPc(long sampledRegisters);

    /** The architecture of a 32-bit task under this one's kernel. */
    public Architecture compat() {
        return this;
    }

    /** The bits of a return address that are the address, given the highest address that the process uses. */
    public long addressMask(long highestAddress) {
        return wordSize == 8 ? -1L : 0xffffffffL;
    }

    /**
     * The target of the call that a return address follows, {@link #INDIRECT_CALL} or {@link #NOT_A_CALL}. On Arm the
     * address still has its Thumb bit.
     */
    public abstract long callBefore(Code code, long returnAddress);

    /** The target of the jump at this address, {@link #INDIRECT_JUMP} or {@link #NOT_A_JUMP}. Tail calls are jumps. */
    public abstract long jumpAt(Code code, long address);

    public abstract int instructionAlignment();

    /** The caller's stack pointer less the address at which its callee keeps the return address. */
    public int stackPointerAboveReturnAddress() {
        return wordSize;
    }

    /** The canonical frame address less the caller's stack pointer. */
    public int cfaAboveStackPointer() {
        return 0;
    }

    /** Whether a frame pointer points at the caller's frame pointer, followed by the return address. */
    public boolean hasFrameRecords() {
        return false;
    }

    /** Whether the ABI asks such a record of every function that calls, at any place in its frame. */
    public boolean requiresFrameRecords() {
        return false;
    }

    /** Whether the kernel puts the link register after the first user address of each chain that it walks. */
    public boolean chainsHoldLinkRegister() {
        return false;
    }

    public abstract List<SignalFrame> signalFrames();

    /** Extends the sign of a field of {@code bits} bits. */
    static long signed(long field, int bits) {
        return (field << (Long.SIZE - bits)) >> (Long.SIZE - bits);
    }
}
