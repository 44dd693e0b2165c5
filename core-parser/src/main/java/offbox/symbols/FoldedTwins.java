package offbox.symbols;

import java.util.List;
import offbox.demangle.CloneMarks;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;

/**
 * Functions with the same code, which the linker or the compiler has given one address. The debug information describes
 * one of them, and the frame must carry the name of that one.
 */
final class FoldedTwins {
    private FoldedTwins() {}

    /** Whether the names at one address could be of several functions, and not just a library's private spellings of one. */
    static boolean mayBeAmong(List<String> names, String chosen) {
        for (String name : names) {
            if (!isPrivateSpelling(name) && !name.equals(chosen) && !sameFunction(name, chosen)) {
                return true;
            }
        }
        return false;
    }

    /** Of the {@code names} at an address, that of the function that is {@code described} there; else {@code chosen}. */
    static String nameOf(String described, List<String> names, String chosen) {
        if (!mayBeAmong(names, chosen) || sameFunction(described, chosen)) {
            return chosen;
        }
        for (String name : names) {
            if (sameFunction(described, name)) {
                return name;
            }
        }
        // Of thousands of twins, only the first few are listed.
        return Demangler.isMangled(described) ? described : chosen;
    }

    static boolean isPrivateSpelling(String name) {
        return name.startsWith("_") && !Demangler.isMangled(name);
    }

    /** GCC describes a static C++ function without its parameters. */
    private static boolean sameFunction(String one, String other) {
        Demangled first = Demangler.demangle(one);
        Demangled second = Demangler.demangle(other);
        return (Demangler.isMangled(one) && Demangler.isMangled(other))
                ? CloneMarks.removed(first.full()).equals(CloneMarks.removed(second.full()))
                : CloneMarks.removed(first.brief()).equals(CloneMarks.removed(second.brief()));
    }
}
