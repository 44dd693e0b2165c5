package offbox.dwarf.frame;

import java.util.Arrays;
import offbox.bytes.Cursor;
import offbox.diagnostics.MalformedException;

/** Evaluates the DWARF expressions that call-frame rules use for stubs, signal frames and realigned stacks. */
public final class Expression {
    private static final int DEEPEST_STACK = 64;
    private static final int MOST_OPERATIONS = 1000;

    /** The frame that an expression speaks of. It notes for itself when a value is not to be had. */
    public interface Frame {
        long register(long dwarfNumber);

        long load(long address, int size);
    }

    private final Cursor code;
    private final Frame frame;
    private final int wordSize;
    private long[] stack = new long[4];
    private int size;

    /** The expression that a rule's operand locates. */
    public Expression(FrameRule rule, long operand, Frame frame, int wordSize) {
        this(rule.expression(operand), frame, wordSize);
    }

    Expression(Cursor code, Frame frame, int wordSize) {
        this.code = code;
        this.frame = frame;
        this.wordSize = wordSize;
    }

    /** A register's expression starts with the CFA on the stack. */
    public long evaluate(long cfa) {
        push(cfa);
        return evaluate();
    }

    /** Throws {@link MalformedException} if the expression is damaged or never ends. */
    public long evaluate() {
        for (int done = 0; code.remaining() > 0; done++) {
            if (done == MOST_OPERATIONS) {
                throw new MalformedException("an expression does not end");
            }
            run(code.u8());
        }
        return unsigned(pop());
    }

    private void run(int opcode) {
        if (opcode >= 0x30 && opcode <= 0x4f) { // lit
            push(opcode - 0x30);
        } else if (opcode >= 0x50 && opcode <= 0x6f) { // reg
            push(frame.register(opcode - 0x50));
        } else if (opcode >= 0x70 && opcode <= 0x8f) { // breg
            push(frame.register(opcode - 0x70) + code.sleb());
        } else {
            runNamed(opcode);
        }
    }

    private void runNamed(int opcode) {
        switch (opcode) {
            case 0x03 -> push(code.word(wordSize)); // addr
            case 0x06 -> push(frame.load(unsigned(pop()), wordSize)); // deref
            case 0x08 -> push(code.u8()); // const1u
            case 0x09 -> push((byte) code.u8()); // const1s
            case 0x0a -> push(code.u16()); // const2u
            case 0x0b -> push((short) code.u16()); // const2s
            case 0x0c -> push(code.u32()); // const4u
            case 0x0d -> push(code.i32()); // const4s
            case 0x0e, 0x0f -> push(code.u64()); // const8u, const8s
            case 0x10 -> push(code.uleb()); // constu
            case 0x11 -> push(code.sleb()); // consts
            case 0x12 -> push(peek(0)); // dup
            case 0x13 -> pop(); // drop
            case 0x14 -> push(peek(1)); // over
            case 0x15 -> push(peek(code.u8())); // pick
            case 0x16 -> sinkTop(1); // swap
            case 0x17 -> sinkTop(2); // rot
            case 0x19 -> push(Math.abs(pop())); // abs
            case 0x1f -> push(-pop()); // neg
            case 0x20 -> push(~pop()); // not
            case 0x23 -> push(pop() + code.uleb()); // plus_uconst
            case 0x28 -> jumpIf(pop() != 0); // bra
            case 0x2f -> jumpIf(true); // skip
            case 0x90 -> push(frame.register(code.uleb())); // regx
            case 0x92 -> push(frame.register(code.uleb()) + code.sleb()); // bregx
            case 0x94 -> push(frame.load(unsigned(pop()), code.u8())); // deref_size
            case 0x96 -> {} // nop
            default -> {
                long right = pop();
                push(combine(opcode, pop(), right));
            }
        }
    }

    private long combine(int opcode, long left, long right) {
        if ((opcode == 0x1b || opcode == 0x1d) && right == 0) {
            throw new MalformedException("an expression divides by zero");
        }
        boolean shiftsAllOut = Long.compareUnsigned(right, Long.SIZE) >= 0;
        return switch (opcode) {
            case 0x1a -> left & right;
            case 0x1b -> left / right;
            case 0x1c -> left - right;
            case 0x1d -> Long.remainderUnsigned(unsigned(left), unsigned(right));
            case 0x1e -> left * right;
            case 0x21 -> left | right;
            case 0x22 -> left + right;
            case 0x24 -> shiftsAllOut ? 0 : left << right;
            case 0x25 -> shiftsAllOut ? 0 : unsigned(left) >>> right;
            case 0x26 -> left >> (shiftsAllOut ? Long.SIZE - 1 : right);
            case 0x27 -> left ^ right;
            case 0x29 -> left == right ? 1 : 0;
            case 0x2a -> left >= right ? 1 : 0;
            case 0x2b -> left > right ? 1 : 0;
            case 0x2c -> left <= right ? 1 : 0;
            case 0x2d -> left < right ? 1 : 0;
            case 0x2e -> left != right ? 1 : 0;
            default -> throw new MalformedException("the expression operation " + opcode + " is unknown");
        };
    }

    private void jumpIf(boolean condition) {
        int distance = (short) code.u16();
        code.seek((long) code.position() + (condition ? distance : 0));
    }

    private void sinkTop(int places) {
        long top = peek(0);
        for (int i = 0; i < places; i++) {
            stack[size - 1 - i] = peek(i + 1);
        }
        stack[size - 1 - places] = top;
    }

    /** Values are kept sign-extended, as comparisons and divisions are signed. */
    private void push(long value) {
        if (size == DEEPEST_STACK) {
            throw new MalformedException("an expression's stack overflows");
        }
        if (size == stack.length) {
            stack = Arrays.copyOf(stack, DEEPEST_STACK);
        }
        stack[size++] = wordSize == 4 ? (int) value : value;
    }

    private long pop() {
        long top = peek(0);
        size--;
        return top;
    }

    private long peek(int below) {
        if (below >= size) {
            throw new MalformedException("an expression's stack is empty");
        }
        return stack[size - 1 - below];
    }

    private long unsigned(long value) {
        return wordSize == 4 ? value & 0xffffffffL : value;
    }
}
