package offbox.unwind;

import offbox.arch.Architecture;
import offbox.binaries.RecordedBinary;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.RuleRow;
import offbox.elf.Symbol;
import offbox.unwind.Walk.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Rules for the code of V8, the JVM and Python, which has no tables but follows known habits. For one thread.
 *
 * <p>Such code keeps a frame record, except in the first and last instructions of a function. The code that a JIT made is
 * not at hand, so the registers and the top of the stack must tell whether a sample struck there.
 */
final class RuntimeFrames {
    /** The checks that may come before a function builds its frame take no more than this. */
    private static final int LONGEST_PROLOGUE = 48;

    private static final int MOST_ARGUMENTS = 16;
    /** Where V8 keeps the number of arguments on x86-64 while a function returns. */
    private static final int RCX = 2;
    /** The length of the instruction that may mark the start of a function for the CPU. */
    private static final int LANDING_PAD = 4;

    private final Walk walk;
    private final SiteFinder sites;
    private final Architecture arch;
    private final FrameRule withoutFrame;
    private final FrameRule recordAtFramePointer;
    private final FrameRule recordAtStackPointer;
    private final FrameRule padded;

    RuntimeFrames(Walk walk, SiteFinder sites) {
        this.walk = walk;
        this.sites = sites;
        this.arch = walk.arch;
        withoutFrame = RuleRow.justCalled(arch, 0, 0);
        recordAtFramePointer = RuleRow.ofRecord(arch, arch.framePointer());
        recordAtStackPointer = RuleRow.ofRecord(arch, arch.stackPointer());
        padded = RuleRow.ofPadding(arch);
    }

    /** For the walk's top frame, which has no table. Null if it is no runtime's code. */
    @Nullable
    FrameRule ruleOf(Frame frame) {
        if (!arch.hasFrameRecords() || walk.wordSize != Long.BYTES) {
            return null;
        }
        CodeRole role = frame.site.role();
        if (role == CodeRole.PYTHON_TRAMPOLINE || entersPython(frame)) {
            return ofPythonTrampoline(frame);
        }
        if (role != CodeRole.V8 && !role.isJava()) {
            return null;
        }
        if (!frame.interrupted) {
            return recordAtFramePointer;
        }
        if (arch.linkRegister() != Architecture.NONE) {
            return returnsByLinkRegister(frame) ? withoutFrame : recordAtFramePointer;
        }
        if (returnsIntoRuntime(frame.sp) && (role == CodeRole.V8 ? v8HasNoFrame(frame) : javaHasNoFrame(frame))) {
            return withoutFrame;
        }
        boolean justPushed = offsetOf(frame) <= LONGEST_PROLOGUE
                && returnsIntoRuntime(frame.sp + Long.BYTES)
                && walk.word(frame.sp) == walk.registerOrZero(arch.framePointer());
        return justPushed ? recordAtStackPointer : recordAtFramePointer;
    }

    boolean reliesOnFramePointer(FrameRule rule) {
        return rule == recordAtFramePointer;
    }

    /** Without a map, a trampoline is known by what it calls. */
    private boolean entersPython(Frame frame) {
        if (frame.interrupted
                || !frame.site.file.is(RecordedBinary.Kind.JIT)
                || frame.site.role() != CodeRole.ORDINARY) {
            return false;
        }
        Site callee = walk.frames[walk.top - 1].site;
        Symbol symbol = callee.file.hasCode() ? callee.file.symbolAt(callee.address()) : null;
        return symbol != null && symbol.name().startsWith("_PyEval_EvalFrameDefault");
    }

    /** It takes one word, for the frame pointer or as padding, calls the interpreter, and gives the word back. */
    private FrameRule ofPythonTrampoline(Frame frame) {
        boolean linked = arch.linkRegister() != Architecture.NONE;
        if (frame.interrupted) {
            long offset = offsetOf(frame);
            Symbol symbol = frame.site.file.symbolAt(frame.site.address());
            boolean last = symbol != null && offset == symbol.size() - arch.instructionAlignment();
            boolean afterPad = !linked && offset == LANDING_PAD && frame.sp % 16 != 0;
            if (offset == 0 || last || afterPad) {
                return withoutFrame;
            }
        }
        return linked || walk.registerOrZero(arch.framePointer()) == frame.sp ? recordAtStackPointer : padded;
    }

    /** Once a function has a frame, its link register repeats the record, or points after one of its own calls. */
    private boolean returnsByLinkRegister(Frame frame) {
        long link = walk.registerOrZero(arch.linkRegister()) & walk.addressMask;
        long slot = walk.registerOrZero(arch.framePointer()) + Long.BYTES;
        Site caller = sites.find(link - 1);
        Symbol own = frame.site.file.symbolAt(frame.site.address());
        return caller != null
                && isRuntimeCode(caller)
                && own != null
                && !(caller.file == frame.site.file
                        && Long.compareUnsigned(caller.address() - own.start(), own.size()) < 0)
                && !(walk.holdsWord(slot) && (walk.word(slot) & walk.addressMask) == link);
    }

    private boolean v8HasNoFrame(Frame frame) {
        if (frame.site.file.hasCode()) {
            return V8Builtins.hasNoFrameAt(frame.site);
        }
        long arguments = walk.registerOrZero(RCX);
        return offsetOf(frame) <= LONGEST_PROLOGUE || (arguments > 0 && arguments <= MOST_ARGUMENTS);
    }

    /** The frames of compiled code are aligned to 16 bytes, and a return address alone is 8. */
    private static boolean javaHasNoFrame(Frame frame) {
        return frame.sp % 16 != 0;
    }

    private boolean returnsIntoRuntime(long slot) {
        Site caller = walk.holdsWord(slot) ? sites.find(walk.word(slot) - 1) : null;
        return caller != null && isRuntimeCode(caller);
    }

    private static boolean isRuntimeCode(Site site) {
        return site.file.is(RecordedBinary.Kind.JIT) || site.role() == CodeRole.V8;
    }

    private static long offsetOf(Frame frame) {
        Symbol symbol = frame.site.file.symbolAt(frame.site.address());
        return symbol == null ? Long.MAX_VALUE : frame.site.address() - symbol.start();
    }
}
