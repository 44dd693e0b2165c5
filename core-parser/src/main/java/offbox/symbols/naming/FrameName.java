package offbox.symbols.naming;

import java.util.Objects;
import offbox.binaries.RecordedBinary;
import offbox.demangle.CloneMarks;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;
import offbox.demangle.JitName;
import offbox.profile.Function;
import offbox.symbols.ResolvedBinary;
import org.jspecify.annotations.Nullable;

/** What the frames of one {@link Spelling} are called. Their function is known once {@link FunctionNames#settle} has run. */
public final class FrameName {
    final Spelling spelling;
    final boolean isClone;
    /** Null unless a JIT compiler wrote the name. */
    final @Nullable JitName generated;

    private final String exact;

    /** These three may be taken over from another spelling of the function. */
    String symbol;

    String brief;
    String full;

    @Nullable
    Function function;

    FrameName(Spelling spelling, ResolvedBinary binary) {
        this.spelling = spelling;
        symbol = spelling.symbol;
        boolean marksClones = binary.hasLinkerNames();
        JitName listed = binary.recorded().kind() == RecordedBinary.Kind.JIT ? JitName.parse(symbol) : null;
        generated = listed == null || listed.language() == JitName.Language.OTHER ? null : listed;
        Demangled name = Demangler.demangle(symbol);
        exact = name.full();
        full = generated != null ? generated.full() : marksClones ? CloneMarks.removed(exact) : exact;
        brief = generated != null ? generated.brief() : marksClones ? CloneMarks.removed(name.brief()) : name.brief();
        isClone = generated == null && !full.equals(exact);
    }

    public Function function() {
        return Objects.requireNonNull(function);
    }

    /** The demangled symbol, or null if that is the function's full name. */
    public @Nullable String exactSymbol() {
        return exact.equals(function().fullName()) ? null : exact;
    }

    Home home() {
        String script = generated == null ? null : generated.file();
        return generated == null || script == null
                ? Home.of(spelling)
                : new Home(script, generated.line(), generated.column(), 0);
    }

    /** The name of a function that the debug information gives no linkage name; else null. */
    @Nullable
    String describedAs() {
        String name = spelling.declaration == null ? null : spelling.declaration.name();
        return name == null || Demangler.isMangled(name) ? null : name;
    }

    String signature() {
        if (generated != null) {
            return generated.signature();
        }
        String signature = Demangler.signature(symbol);
        String declared = spelling.declaration == null ? null : spelling.declaration.shortName();
        int arguments = declared == null ? -1 : declared.indexOf('<');
        // Rust's older symbols hide generic arguments in a hash.
        boolean hashed = full.startsWith(signature + "::h");
        return hashed && declared != null && arguments > 0 ? signature + declared.substring(arguments) : signature;
    }
}
