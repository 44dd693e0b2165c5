package offbox.demangle;

import java.util.regex.Pattern;

/** The marks that optimizers add to the symbols of their copies and pieces of a function. */
public final class CloneMarks {
    private static final String IN_C =
            "\\.(?:isra|constprop|part|llvm|lto_priv|localalias|specialized|__uniq|cold)\\.\\d++(?=$|[.@])"
                    + "|\\.(?:cold|localalias)(?=$|[.@])";
    /** Matches them in a C symbol and in a demangled C++ one. */
    static final String PATTERN = " \\[clone [^]]*+]|" + IN_C;

    private static final Pattern MARKS = Pattern.compile(PATTERN);

    private CloneMarks() {}

    /** "work.constprop.0" gives "work", and "work() [clone .cold]" gives "work()". */
    public static String removed(String name) {
        return name.indexOf('.') < 0 ? name : MARKS.matcher(name).replaceAll("");
    }
}
