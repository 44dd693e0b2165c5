package offbox.unwind;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import offbox.arch.Architecture;
import offbox.arch.Code;
import offbox.bytes.Bytes;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.Rules;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** A binary made by hand: functions of equal size, of which only the calls and jumps are there. */
final class ToyBinary implements CodeSource {
    static final int SIZE = 0x10000;
    static final int FUNCTION_SIZE = 0x100;
    /** A function that takes {@link #WORDS} words of the stack. */
    final class Routine {
        static final int WORDS = 8;
        final String name;
        final long start;

        @Nullable
        FrameRule rule;

        boolean stub;
        private int used = 16;

        private Routine(String name, long start) {
            this.name = name;
            this.start = start;
        }

        long end() {
            return start + FUNCTION_SIZE;
        }
        /** Some instruction in it. */
        long inside() {
            return start + 8;
        }
        /** Adds a call, and returns the address after it. */
        long call(Routine target) {
            return arch.linkRegister() == Architecture.NONE
                    ? branch(0xe8, target)
                    : emit(0x94000000 | ((int) ((target.start - start - used) >> 2) & 0x3ffffff));
        }

        long callThroughPointer() {
            code.put(offset(), (byte) 0xff).put(offset() + 1, (byte) 0xd0);
            used += 2;
            return start + used;
        }

        void jump(Routine target) {
            branch(0xe9, target);
        }

        private long branch(int opcode, Routine target) {
            code.put(offset(), (byte) opcode);
            used++;
            return emit((int) (target.start - start - used - 4));
        }

        private long emit(int word) {
            code.putInt(offset(), word);
            used += 4;
            return start + used;
        }

        private int offset() {
            return (int) (start - base) + used;
        }
    }

    final long base;
    boolean atHand = true;
    private final Architecture arch;
    private final ByteBuffer code = ByteBuffer.allocate(SIZE).order(ByteOrder.LITTLE_ENDIAN);
    private final List<Routine> routines = new ArrayList<>();

    ToyBinary(Architecture arch, long base) {
        this.arch = arch;
        this.base = base;
    }
    /** A function with an unwind table, made when it is first named. */
    Routine routine(String name) {
        for (Routine routine : routines) {
            if (routine.name.equals(name)) {
                return routine;
            }
        }
        Routine routine = new Routine(name, base + FUNCTION_SIZE * (routines.size() + 1L));
        routine.rule = name.equals("start")
                ? Rules.outermost(arch, routine.start, routine.end())
                : Rules.ofFrame(arch, routine.start, routine.end(), Routine.WORDS * Long.BYTES);
        routines.add(routine);
        return routine;
    }

    @Nullable
    Routine at(long address) {
        long index = (address - base) / FUNCTION_SIZE - 1;
        return index >= 0 && index < routines.size() ? routines.get((int) index) : null;
    }

    @Override
    public long address(long fileOffset) {
        return base + fileOffset;
    }

    @Override
    public boolean hasCode() {
        return atHand;
    }

    @Override
    public boolean hasNames() {
        return atHand;
    }

    @Override
    public Code codeAround(long address) {
        return new Code(Bytes.of(code.array()), base);
    }

    @Override
    public @Nullable FrameRule ruleAt(long address) {
        Routine routine = at(address);
        return routine == null ? null : routine.rule;
    }

    @Override
    public boolean isStub(long address) {
        Routine routine = at(address);
        return routine != null && routine.stub;
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        Routine routine = at(address);
        return routine == null || !atHand ? null : new Symbol(routine.name, routine.start, FUNCTION_SIZE);
    }

    @Override
    public long entry() {
        return 0;
    }

    @Override
    public int generationAt(long address, long timeNanos) {
        return 0;
    }
}
