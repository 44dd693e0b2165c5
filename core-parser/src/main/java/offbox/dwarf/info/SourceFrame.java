package offbox.dwarf.info;

import org.jspecify.annotations.Nullable;

/**
 * A function, inlined or not, and the place in it.
 *
 * @param name the linkage name if there is one, else the plain name qualified by its namespaces
 * @param line 0 if not known
 * @param declaration null without debug information
 */
public record SourceFrame(
        @Nullable String name,
        @Nullable String file,
        int line,
        @Nullable Declaration declaration) {
    public SourceFrame(@Nullable String name, @Nullable String file, int line) {
        this(name, file, line, null);
    }

    public SourceFrame named(String symbol) {
        return new SourceFrame(symbol, file, line, declaration);
    }
}
