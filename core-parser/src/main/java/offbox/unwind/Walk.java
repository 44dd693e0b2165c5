package offbox.unwind;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import offbox.arch.Architecture;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.frame.Expression;
import offbox.dwarf.frame.FrameRule;
import offbox.perfdata.ThreadSnapshot;
import org.jspecify.annotations.Nullable;

/**
 * The frames found so far in one sample, and the values of their registers. It is used again for each sample.
 *
 * <p>Only the stack pointer is carried from frame to frame. Any other register is worked out when a rule asks for it, from
 * the nearest callee that saved it, so the many that are saved and never asked for cost nothing.
 */
final class Walk {
    private static final int DEEPEST_RECOVERY = 200;
    private static final int MOST_EXPRESSIONS = 20_000;

    /** So much of a stack has come into the cache with the sample's other fields. */
    private static final int FETCHED_WITH_SAMPLE = 512;

    /** Why a value was not to be had. */
    enum Fault {
        NONE,
        BEYOND_COPY,
        UNKNOWN
    }

    /** One frame. The objects are reused. */
    static final class Frame {
        @SuppressWarnings("NullAway.Init") // set whenever the frame is pushed
        Site site;
        /** As it was found: a return address may carry a signature or a Thumb bit. */
        long pc;

        long sp;
        long cfa;
        /** The rule by which it was left; null if it is a hole. */
        @Nullable
        FrameRule rule;
        /** Its pc is an instruction that was running, not a return address. */
        boolean interrupted;
        /** Its callee is a hole, so it was found by search. */
        boolean guessed;
        /** Frames may be missing between it and its callee. */
        boolean afterGap;

        long guessedFramePointer;
    }

    final Architecture arch;
    final int wordSize;
    Frame[] frames = newFrames(new Frame[0], 64);
    int top;
    Fault fault = Fault.NONE;
    /** Whether a guessed frame pointer has been asked for. */
    boolean usedGuess;

    long addressMask;
    private final long wordMask;
    private final ThreadSnapshot sample;
    private ByteBuffer stack = ByteBuffer.allocate(0);
    private int stackOffset;
    private long stackStart;
    private int stackSize;
    private final byte[] prefetched = new byte[8192];
    private final long[] searched = new long[256];
    private long searchedStart;
    private long searchedEnd;
    private int recoveryDepth;
    private int expressionsLeft;

    Walk(Architecture arch, ThreadSnapshot sample) {
        this.arch = arch;
        this.sample = sample;
        this.wordSize = arch.wordSize();
        this.wordMask = wordSize == 8 ? -1L : 0xffffffffL;
    }

    /** Starts over with the sample's present contents. False if they lack the pc or the stack pointer. */
    boolean start(SiteFinder sites) {
        int pcIndex = arch.perfIndexOfPc(sample.registerMask());
        int spIndex = arch.perfIndex(arch.stackPointer());
        if (!sample.hasRegister(pcIndex) || !sample.hasRegister(spIndex)) {
            return false;
        }
        long usedLastTime = frames[top].sp - stackStart;
        stack = sample.buffer();
        stackOffset = sample.stackOffset();
        stackSize = sample.stackSize();
        stackStart = sample.register(spIndex) & wordMask;
        addressMask = arch.addressMask(Math.max(sites.highestAddress(), stackStart));
        expressionsLeft = MOST_EXPRESSIONS;
        searchedEnd = searchedStart;
        long pc = sample.register(pcIndex) & addressMask;
        prefetch(usedLastTime);
        top = -1;
        push(sites.findOrUnmapped(pc), pc, stackStart).interrupted = true;
        return true;
    }

    /**
     * Each step needs the last one's result, so a walk would wait for its cache misses one after another. A copy that
     * nobody reads waits for them all at once.
     */
    private void prefetch(long length) {
        int wanted = (int) Math.min(Math.max(0, length), Math.min(stackSize, prefetched.length));
        if (wanted > FETCHED_WITH_SAMPLE) {
            stack.get(stackOffset, prefetched, 0, wanted);
        }
    }

    Frame push(Site site, long pc, long sp) {
        if (++top == frames.length) {
            frames = newFrames(frames, 2 * top);
        }
        Frame frame = frames[top];
        frame.site = site;
        frame.pc = pc;
        frame.sp = sp;
        frame.interrupted = frame.guessed = frame.afterGap = false;
        return frame;
    }

    /**
     * On arm64 a record may lie anywhere in its frame, so it does not tell the caller's stack pointer. The rule of the top
     * frame says where its own record lies, which does.
     */
    void placeByOwnRecord() {
        Frame frame = frames[top];
        FrameRule rule = frame.site.rule();
        if (rule != null) {
            frame.sp = stackPointerOf(rule, frame.sp, registerOrZero(arch.framePointer()));
        }
    }

    /** The stack pointer of a frame with this rule and frame pointer, where it is known to be at least {@code lowest}. */
    long stackPointerOf(FrameRule rule, long lowest, long framePointer) {
        int slot = arch.framePointer();
        if (!arch.requiresFrameRecords()
                || rule.cfaRegister() != arch.stackPointer()
                || !rule.recovers(slot, FrameRule.Recovery.AT_OFFSET)) {
            return lowest;
        }
        return Math.max(lowest, framePointer - rule.operand(slot) - rule.cfaOffset());
    }

    private static Frame[] newFrames(Frame[] old, int count) {
        Frame[] more = Arrays.copyOf(old, count);
        for (int i = old.length; i < count; i++) {
            more[i] = new Frame();
        }
        return more;
    }

    long wrap(long address) {
        return address & wordMask;
    }

    long stackEnd() {
        return stackStart + stackSize;
    }

    boolean holdsWord(long address) {
        long offset = address - stackStart;
        return offset >= 0 && offset <= stackSize - wordSize;
    }

    /** Only for an address that {@link #holdsWord}. */
    long word(long address) {
        int at = stackOffset + (int) (address - stackStart);
        return wordSize == 8 ? stack.getLong(at) : stack.getInt(at) & 0xffffffffL;
    }

    /**
     * From an aligned address on, the first whose word may lie between 1 and {@code highest}; beyond the copy if there is
     * none. An array is searched several times faster than a buffer.
     */
    long nextPointer(long from, long highest) {
        long address = from;
        while (wordSize == Long.BYTES && holdsWord(address)) {
            if (address < searchedStart || address >= searchedEnd) {
                copyForSearch(address);
            }
            int count = (int) (searchedEnd - searchedStart) / Long.BYTES;
            int index = firstPointer((int) (address - searchedStart) / Long.BYTES, count, highest);
            address = searchedStart + (long) index * Long.BYTES;
            if (index < count) {
                break;
            }
        }
        return address;
    }

    private void copyForSearch(long address) {
        int count = (int) Math.min(searched.length, (stackEnd() - address) / Long.BYTES);
        stack.slice(stackOffset + (int) (address - stackStart), count * Long.BYTES)
                .order(stack.order())
                .asLongBuffer()
                .get(searched, 0, count);
        searchedStart = address;
        searchedEnd = address + (long) count * Long.BYTES;
    }

    private int firstPointer(int from, int to, long highest) {
        long[] words = searched;
        long mask = addressMask;
        int index = from;
        while (index < to && ((words[index] & mask) <= 0 || (words[index] & mask) > highest)) {
            index++;
        }
        return index;
    }

    private long load(long address) {
        if (holdsWord(address)) {
            return word(address);
        }
        // An address far from the copy is no part of this stack.
        return fail(Long.compareUnsigned(address - stackStart, 1L << 30) < 0 ? Fault.BEYOND_COPY : Fault.UNKNOWN);
    }

    private long fail(Fault why) {
        fault = fault == Fault.NONE ? why : fault;
        return 0;
    }

    /** A register's value in a frame. If there is none, {@link #fault} says why. */
    long register(int slot, int depth) {
        if (slot == arch.stackPointer()) {
            return frames[depth].sp;
        }
        if (slot < 0) {
            return fail(Fault.UNKNOWN);
        }
        if (slot == arch.programCounter()) {
            return frames[depth].pc & addressMask;
        }
        for (int callee = depth - 1; callee >= 0; callee--) {
            FrameRule rule = frames[callee].rule;
            if (rule != null && rule.describes(slot)) {
                return callerValue(rule, slot, callee);
            }
            if (rule == null && slot == arch.framePointer()) {
                usedGuess = true;
                return frames[callee + 1].guessedFramePointer;
            }
        }
        int index = arch.perfIndex(slot);
        return sample.hasRegister(index) ? sample.register(index) & wordMask : fail(Fault.UNKNOWN);
    }

    /** A register's value in the top frame; 0 if there is none. */
    long registerOrZero(int slot) {
        fault = Fault.NONE;
        long value = register(slot, top);
        return fault == Fault.NONE ? value : 0;
    }

    /** The value that a register has in the caller of the frame at {@code depth}, whose rule describes it. */
    long callerValue(FrameRule rule, int slot, int depth) {
        if (recoveryDepth == DEEPEST_RECOVERY) {
            return fail(Fault.UNKNOWN);
        }
        recoveryDepth++;
        long cfa = frames[depth].cfa;
        long operand = rule.operand(slot);
        long value = switch (rule.recovery(slot)) {
            case UNDEFINED -> fail(Fault.UNKNOWN);
            case AT_OFFSET -> saved(wrap(cfa + operand), slot, depth);
            case OFFSET_VALUE -> wrap(cfa + operand);
            case IN_REGISTER -> register((int) operand, depth);
            case AT_EXPRESSION -> load(evaluate(rule, operand, depth, true));
            case EXPRESSION_VALUE -> evaluate(rule, operand, depth, true);
        };
        recoveryDepth--;
        return value;
    }

    /** The copy starts at the stack pointer. A slot below that was popped in an epilogue, so its register has the value. */
    private long saved(long address, int slot, int depth) {
        boolean popped = depth == 0 && Long.compareUnsigned(address, stackStart) < 0 && slot != arch.programCounter();
        return popped ? register(slot, 0) : load(address);
    }

    long cfa(FrameRule rule, int depth) {
        return rule.cfaRegister() == FrameRule.BY_EXPRESSION
                ? evaluate(rule, rule.cfaOffset(), depth, false)
                : wrap(register(rule.cfaRegister(), depth) + rule.cfaOffset());
    }

    private long evaluate(FrameRule rule, long operand, int depth, boolean fromCfa) {
        if (--expressionsLeft < 0) {
            return fail(Fault.UNKNOWN);
        }
        try {
            Expression expression = new Expression(rule, operand, new Values(depth), wordSize);
            return fromCfa ? expression.evaluate(frames[depth].cfa) : expression.evaluate();
        } catch (MalformedException e) {
            return fail(Fault.UNKNOWN);
        }
    }

    private final class Values implements Expression.Frame {
        private final int depth;

        Values(int depth) {
            this.depth = depth;
        }

        @Override
        public long register(long dwarfNumber) {
            return Walk.this.register(arch.slot(dwarfNumber), depth);
        }

        @Override
        public long load(long address, int size) {
            long word = Walk.this.load(address);
            int spareBits = 8 * (wordSize - size);
            if (spareBits <= 0) {
                return word;
            }
            return stack.order() == ByteOrder.BIG_ENDIAN ? word >>> spareBits : word & (wordMask >>> spareBits);
        }
    }
}
