package offbox.demangle;

import java.util.regex.Pattern;

/** The marks that optimizers add to the symbols of their copies and pieces of a function. */
public final class CloneMarks {
    /** What Clang's checks of control flow, as Android has them, add to a local function. */
    private static final String MODULE_HASH = "\\$[0-9a-f]{32}(?=$|[.@])";

    private static final Pattern HASHED = Pattern.compile(MODULE_HASH);

    private static final String IN_C =
            "\\.(?:isra|constprop|part|llvm|lto_priv|localalias|specialized|__uniq|cold)\\.\\d++(?=$|[.@])"
                    + "|\\.(?:cold|localalias)(?=$|[.@])|" + MODULE_HASH;
    /** Matches them in a C symbol and in a demangled C++ one. */
    static final String PATTERN = " \\[clone [^]]*+]|" + IN_C;

    private static final Pattern MARKS = Pattern.compile(PATTERN);

    private CloneMarks() {}

    /** "work.constprop.0" gives "work", and "work() [clone .cold]" gives "work()". */
    public static String removed(String name) {
        return name.indexOf('.') < 0 && name.indexOf('$') < 0
                ? name
                : MARKS.matcher(name).replaceAll("");
    }

    /** Unlike the other marks, this one is no part of the mangling's grammar. */
    static String withoutHash(String symbol) {
        return symbol.indexOf('$') < 0 ? symbol : HASHED.matcher(symbol).replaceAll("");
    }
}
