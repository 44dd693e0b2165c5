package offbox.unwind;

import offbox.arch.Architecture;
import offbox.binaries.RecordedBinary.Kind;
import offbox.dwarf.frame.FrameRule;
import offbox.elf.Symbol;
import offbox.unwind.tree.Location;
import org.jspecify.annotations.Nullable;

/**
 * A place in a binary that some stack passes through, shared by all processes that map it. Its rule is decoded on first
 * use; threads may race to do so, and come to the same result.
 */
public final class Site {
    private static final int KNOWN = 1;
    private static final int LACKS_FRAME_POINTER = 2;
    private static final int LEAVES_GOROUTINE = 4;
    private static final int RETURNS_BY_REGISTER = 8;

    final int id;
    final CodeFile file;
    final long located;
    final int generation;
    /** See {@link QuickRule}; 0 until the {@link #decoded} rule is known. */
    volatile long quick;

    @Nullable
    FrameRule decoded;

    /** A chain has shown it as a caller, and its code bears that out. */
    boolean knownAsCaller;

    private @Nullable Naming naming;
    private @Nullable CodeRole role;
    private @Nullable Boolean keepsFramePointer;
    /** Known to be no signal trampoline, which spares every frame of a chain a look at its rule. */
    private boolean ordinary;

    /** What the rule says of chains. They ask for each frame, and the rule lies several cache misses away. */
    private byte traits;

    /** How a site lies among the symbols. */
    enum Naming {
        NONE,
        INSIDE_SYMBOL,
        /** A symbol starts at the next byte. */
        BEFORE_SYMBOL
    }

    Site(int id, CodeFile file, long located, int generation) {
        this.id = id;
        this.file = file;
        this.located = located;
        this.generation = generation;
    }

    public int id() {
        return id;
    }

    /** As a frame that is certain. */
    int location() {
        return Location.of(id);
    }

    public CodeFile file() {
        return file;
    }

    /** The file offset or run-time address, whichever the binary's code is located by. */
    public long located() {
        return located;
    }

    /** Tells apart the pieces of JIT code that lay at this address one after another. */
    public int generation() {
        return generation;
    }

    /** The address in the ELF file, where there is one. */
    public long address() {
        return file.addressOf(located);
    }

    /** The unwind table knows where a function starts even if nothing knows its name. Without it, the site's address. */
    public long functionStart() {
        FrameRule rule = rule();
        return rule == null ? address() : rule.origin().start();
    }

    /** Whether the tables show that a walk along frame pointers misses this code's caller. */
    public boolean lacksFramePointer() {
        return has(LACKS_FRAME_POINTER);
    }

    /** Whether the tables show that its return address has not been saved. */
    boolean returnsByRegister() {
        return has(RETURNS_BY_REGISTER);
    }

    private boolean has(int trait) {
        return ((traits == 0 ? findTraits() : traits) & trait) != 0;
    }

    private int findTraits() {
        Architecture arch = file.architecture();
        FrameRule rule = rule();
        int found = KNOWN;
        if (rule != null) {
            found |= arch != null && arch.hasFrameRecords() && lacksRecord(rule, arch) ? LACKS_FRAME_POINTER : 0;
            found |= rule.origin().convention() == FrameRule.Convention.GO_DEPARTURE ? LEAVES_GOROUTINE : 0;
            found |= rule.describes(rule.origin().returnSlot()) ? 0 : RETURNS_BY_REGISTER;
        }
        traits = (byte) found;
        return found;
    }

    private static boolean lacksRecord(FrameRule rule, Architecture arch) {
        if (rule.origin().convention() != FrameRule.Convention.NATIVE) {
            return !rule.describes(arch.framePointer());
        }
        return arch.requiresFrameRecords()
                ? rule.describes(arch.linkRegister()) && !rule.describes(arch.framePointer())
                : rule.cfaRegister() == arch.stackPointer();
    }

    /** Whether its function has a frame record between its prologue and its epilogue. A few places are tried. */
    public boolean functionKeepsFramePointer() {
        Boolean known = keepsFramePointer;
        if (known == null) {
            known = findRecord();
            keepsFramePointer = known;
        }
        return known;
    }

    private boolean findRecord() {
        Architecture arch = file.architecture();
        FrameRule own = rule();
        if (arch == null || own == null) {
            return false;
        }
        long start = own.origin().start();
        for (long at = start + 4; at < own.origin().end(); at += Math.max(4, (at - start) / 2)) {
            FrameRule rule = file.ruleAtAddress(at);
            if (rule != null && rule.describes(arch.framePointer()) && !lacksRecord(rule, arch)) {
                return true;
            }
        }
        return false;
    }

    public CodeRole role() {
        CodeRole known = role;
        if (known == null) {
            known = CodeRole.of(this);
            role = known;
        }
        return known;
    }

    /** Whether it is JIT code that its process's map leaves out. */
    public boolean isUnlisted() {
        return file.is(Kind.JIT) && file.source().hasNames() && file.symbolAt(address()) == null;
    }

    /** Whether it is where Go calls C. */
    public boolean callsC() {
        Symbol symbol = role() == CodeRole.GO_SWITCH ? file.symbolAt(address()) : null;
        return symbol != null && symbol.name().contains("cgocall");
    }

    /** Whether it is V8's interpreter, which stands in a stack for the function that it runs. */
    public boolean interpretsJavaScript() {
        Symbol symbol = role() == CodeRole.V8 && hasCode() ? file.symbolAt(address()) : null;
        return symbol != null && symbol.name().equals("Builtins_InterpreterEntryTrampoline");
    }

    /** Whether the binary's unwind tables are at hand. */
    public boolean hasCode() {
        return file.hasCode();
    }

    /** Whether Go left a goroutine here, so that what its stack holds may be stale. */
    boolean leavesGoroutine() {
        return has(LEAVES_GOROUTINE);
    }

    /** Only for a site in a mapped binary. */
    Naming naming() {
        Naming known = naming;
        if (known == null) {
            known = file.namingAt(address());
            naming = known;
        }
        return known;
    }

    boolean mayBeTrampoline() {
        if (ordinary) {
            return false;
        }
        FrameRule rule = rule();
        boolean may = file.is(Kind.VDSO) || (rule != null && rule.origin().signalFrame());
        ordinary = !may;
        return may;
    }

    boolean isOutermost() {
        FrameRule rule = rule();
        return rule != null && rule.isOutermost();
    }

    public @Nullable FrameRule rule() {
        return quick != 0 ? decoded : decode();
    }

    private @Nullable FrameRule decode() {
        FrameRule rule = file.ruleAt(located);
        decoded = rule;
        quick = file.quickForm(rule);
        return rule;
    }
}
