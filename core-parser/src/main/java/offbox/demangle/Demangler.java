package offbox.demangle;

/** Makes C++ and Rust symbols readable. */
public final class Demangler {
    private Demangler() {}

    /**
     * Never throws: a symbol that is not mangled, or is damaged, stays as it is. A suffix such as "@plt" is kept. A name
     * that is text already, as debug information gives for some C++ functions, loses its template arguments in the brief
     * form.
     */
    public static Demangled demangle(String symbol) {
        if (!symbol.startsWith("_Z") && !symbol.startsWith("_R")) {
            return new Demangled(symbol, TypeArguments.remove(symbol));
        }
        int at = symbol.indexOf('@');
        try {
            if (at < 0) {
                return demangleBare(symbol);
            }
            Demangled bare = demangleBare(symbol.substring(0, at));
            String suffix = symbol.substring(at);
            return new Demangled(bare.full().concat(suffix), bare.brief().concat(suffix));
        } catch (Unreadable e) {
            return new Demangled(symbol, symbol);
        }
    }

    private static Demangled demangleBare(String symbol) {
        if (symbol.length() > Limits.MAX_LENGTH) {
            throw new Unreadable();
        }
        if (symbol.startsWith("_R")) {
            return RustV0.demangle(symbol);
        }
        return RustLegacy.accepts(symbol) ? RustLegacy.demangle(symbol) : Itanium.demangle(symbol);
    }
}
