package offbox.unwind;

import offbox.binaries.RecordedBinary;
import offbox.demangle.JitName;
import offbox.dwarf.frame.FrameRule;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/** What a site is, where that changes how it is unwound or what is said about it. */
public enum CodeRole {
    ORDINARY,
    GO,
    /** Go code that moves to another stack. */
    GO_SWITCH,
    /** JavaScript that V8 compiled, or one of V8's builtins. They keep frame records, and have no tables. */
    V8,
    /** A compiled Java method. It keeps a frame record only if the JVM was told to. */
    JAVA_METHOD,
    /** The JVM's interpreter, or one of its stubs. */
    JAVA_STUB,
    /** Code of a JVM that wrote no map, so either of the two. */
    JAVA_UNNAMED,
    /** The few instructions through which Python enters its interpreter, one copy for each function. */
    PYTHON_TRAMPOLINE,
    /** The kernel's page for probes. A return probe makes its function return there. */
    PROBE;

    static CodeRole of(Site site) {
        CodeFile file = site.file;
        if (!file.isMapped() || file.inKernel()) {
            return ORDINARY;
        }
        if (file.recorded().path().startsWith("[uprobes")) {
            return PROBE;
        }
        FrameRule rule = site.rule();
        if (rule != null) {
            return switch (rule.origin().convention()) {
                case NATIVE -> ORDINARY;
                case GO -> GO;
                case GO_SWITCH, GO_DEPARTURE -> GO_SWITCH;
            };
        }
        Symbol symbol = file.symbolAt(site.address());
        if (file.is(RecordedBinary.Kind.JIT)) {
            return ofGeneratedCode(file, symbol);
        }
        String binary = file.recorded().name();
        boolean builtin = symbol != null
                ? symbol.name().startsWith("Builtins_")
                : file.hasCode() && (binary.equals("node") || binary.startsWith("libnode.so"));
        return builtin ? V8 : ORDINARY;
    }

    private static CodeRole ofGeneratedCode(CodeFile file, @Nullable Symbol symbol) {
        JitName.Language language = symbol == null
                ? JitName.Language.OTHER
                : JitName.parse(symbol.name()).language();
        if (language == JitName.Language.PYTHON) {
            return PYTHON_TRAMPOLINE;
        }
        if (language == JitName.Language.JAVASCRIPT) {
            return V8;
        }
        if (!file.isOfJvm()) {
            return ORDINARY;
        }
        if (!file.source().hasNames()) {
            return JAVA_UNNAMED;
        }
        // A map lacks the methods that were thrown away before it was written, but never the interpreter.
        return symbol == null || language == JitName.Language.JAVA ? JAVA_METHOD : JAVA_STUB;
    }

    public boolean isJava() {
        return this == JAVA_METHOD || this == JAVA_STUB || this == JAVA_UNNAMED;
    }

    public boolean isGo() {
        return this == GO || this == GO_SWITCH;
    }
}
