package offbox.demangle;

import java.util.regex.Pattern;

/** A function's name without the parts that change from build to build or run to run, for matching across them. */
public final class StableName {
    private static final Pattern CHANGING = Pattern.compile(String.join(
            "|",
            // The optimizer's copies and pieces, in C++ and in C.
            CloneMarks.PATTERN,
            "\\[abi:\\w++]",
            // Symbol versions.
            "@@?+[A-Z][A-Z0-9a-z]*+_[\\w.]++(?=$|@)",
            // Rust's hashes and crate disambiguators; a short number in brackets would be an array's size.
            "::h[0-9a-f]{16}(?=$|[.@])",
            "(?<=\\w)\\[[0-9a-f]{8,16}](?=::)",
            // V8 marks each function with the tier that compiled it.
            "^(?:JS|LazyCompile|Function|InterpretedFunction|Script|Eval):[~*^+]?+'?+",
            // The JVM numbers lambdas as it meets them, and adds their class's address.
            "(?<=\\$\\$Lambda)(?:\\$\\d++)?+(?:[/.+]0x[0-9a-f]++|/\\d++)?+"));

    private StableName() {}

    /** Takes either form of a {@link Demangled} name, or a plain one. */
    public static String of(String name) {
        return CHANGING.matcher(name).replaceAll("");
    }
}
