package offbox.profile;

import java.util.Locale;

/** Whose code a function is. {@link CodeKinds} tells it for each function of a profile. */
public enum CodeKind {
    /** A function of a language with a runtime: Go, Java, JavaScript, Python. */
    MANAGED,
    /** The interpreter, compiler, collector and stubs that run such functions. */
    RUNTIME,
    /** Any other user code. Markers such as [gap] count as this too. */
    NATIVE,
    KERNEL;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
