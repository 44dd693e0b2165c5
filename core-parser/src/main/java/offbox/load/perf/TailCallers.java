package offbox.load.perf;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import offbox.arch.Architecture;
import offbox.arch.Code;
import offbox.elf.Symbol;
import offbox.symbols.ResolvedBinary;
import offbox.unwind.CodeFile;
import offbox.unwind.Site;
import org.jspecify.annotations.Nullable;

/**
 * Finds the exported function whose work an unnamed function of a stripped library carries on. If the first ends with a
 * jump to the second it leaves no frame, and an offset would be all that the user sees of the call. For one thread.
 */
final class TailCallers {
    private static final String STUB = "@plt";

    /** A static function lies this near to the others of its source file. One further off is not the function's own. */
    private static final int NEAR = 1 << 15;

    private final ScanResult scanned;
    private final IdentityHashMap<CodeFile, Map<String, Symbol>> exports = new IdentityHashMap<>();

    TailCallers(ScanResult scanned) {
        this.scanned = scanned;
    }

    /** The function that {@code caller} calls by name, if it jumps to the start of {@code callee}'s; else null. */
    @Nullable
    Symbol between(Site caller, Site callee) {
        Architecture machine = scanned.catalog().architecture();
        if (machine == null || !caller.hasCode() || !callee.hasCode() || callee.rule() == null) {
            return null;
        }
        Architecture arch = callee.file().recorded().wordSize() == 4 ? machine.compat() : machine;
        String name = nameCalledAt(caller, arch);
        Symbol called = name == null
                ? null
                : exports.computeIfAbsent(callee.file(), this::exportsOf).get(name);
        ResolvedBinary library = scanned.resolved(callee.file());
        long helper = callee.functionStart();
        Code code = ResolvedCode.codeAround(library.code(), helper);
        if (called == null || code == null || !jumpsTo(helper, called, code, arch)) {
            return null;
        }

        return library.symbolAt(called.start());
    }

    private static boolean jumpsTo(long helper, Symbol function, Code code, Architecture arch) {
        long end = Math.min(function.start() + function.size(), helper + NEAR);
        for (long at = function.start(); at < end && at > helper - NEAR; at += arch.instructionAlignment()) {
            if (arch.jumpAt(code, at) == helper) {
                return true;
            }
        }
        return false;
    }

    private @Nullable String nameCalledAt(Site caller, Architecture arch) {
        ResolvedBinary binary = scanned.resolved(caller.file());
        Code code = ResolvedCode.codeAround(binary.code(), caller.address());
        long target = code == null ? Architecture.NOT_A_CALL : arch.callBefore(code, caller.address() + 1);
        Symbol stub = target < 0 ? null : binary.symbolAt(target);
        return stub != null && stub.name().endsWith(STUB)
                ? stub.name().substring(0, stub.name().length() - STUB.length())
                : null;
    }

    private Map<String, Symbol> exportsOf(CodeFile file) {
        Map<String, Symbol> byName = new HashMap<>();
        for (Symbol function : scanned.resolved(file).functions()) {
            byName.put(function.name(), function);
        }
        return byName;
    }
}
