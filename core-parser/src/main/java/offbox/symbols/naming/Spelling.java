package offbox.symbols.naming;

import java.util.Objects;
import offbox.dwarf.info.Declaration;
import org.jspecify.annotations.Nullable;

/** One way in which frames name a function: a symbol or an entry of the debug information. A function may have many. */
public final class Spelling {
    final String symbol;
    final @Nullable Declaration declaration;
    /** What the symbol table says, where there is no declaration. */
    final @Nullable String symbolFile;

    Spelling(String symbol, @Nullable Declaration declaration, @Nullable String symbolFile) {
        this.symbol = symbol;
        this.declaration = declaration;
        this.symbolFile = symbolFile;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Spelling that
                && declaration == that.declaration
                && symbol.equals(that.symbol)
                && Objects.equals(symbolFile, that.symbolFile);
    }

    @Override
    public int hashCode() {
        return 31 * symbol.hashCode() + System.identityHashCode(declaration);
    }
}
