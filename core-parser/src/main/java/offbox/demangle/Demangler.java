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
        if (!isMangled(symbol)) {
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

    /** The brief name with all its template arguments and parameters: no result type, tag, hash or mark of a clone. */
    public static String signature(String symbol) {
        if (!isMangled(symbol)) {
            return CloneMarks.removed(symbol);
        }
        int at = symbol.indexOf('@');
        String bare = at < 0 ? symbol : symbol.substring(0, at);
        try {
            String signature = bare.startsWith("_R")
                    ? RustV0.demangle(bare).full()
                    : RustLegacy.accepts(bare)
                            ? RustLegacy.signature(bare)
                            : Itanium.signature(CloneMarks.withoutHash(bare));
            return signature + symbol.substring(bare.length());
        } catch (Unreadable e) {
            return demangle(symbol).brief();
        }
    }

    public static boolean isMangled(String symbol) {
        return symbol.startsWith("_Z") || symbol.startsWith("_R");
    }

    /** Whether another file of the same program may have a function of its own under this symbol. */
    public static boolean mayRepeat(String symbol) {
        return !isMangled(symbol)
                || (!RustLegacy.accepts(symbol) && symbol.startsWith("_Z") && hasInternalLinkage(symbol));
    }

    /**
     * A static function, an anonymous namespace, or one of Clang's unnamed types. Asked for every frame of a C++
     * program, where a regular expression would show in the load's time.
     */
    private static boolean hasInternalLinkage(String symbol) {
        return hasBeforeDigit(symbol, "L") || hasBeforeDigit(symbol, "$_") || symbol.contains("_GLOBAL__N");
    }

    private static boolean hasBeforeDigit(String symbol, String mark) {
        for (int at = symbol.indexOf(mark);
                at >= 0 && at + mark.length() < symbol.length();
                at = symbol.indexOf(mark, at + 1)) {
            if (Character.isDigit(symbol.charAt(at + mark.length()))) {
                return true;
            }
        }
        return false;
    }

    private static Demangled demangleBare(String symbol) {
        if (symbol.length() > Limits.MAX_LENGTH) {
            throw new Unreadable();
        }
        if (symbol.startsWith("_R")) {
            return RustV0.demangle(symbol);
        }
        return RustLegacy.accepts(symbol)
                ? RustLegacy.demangle(symbol)
                : Itanium.demangle(CloneMarks.withoutHash(symbol));
    }
}
