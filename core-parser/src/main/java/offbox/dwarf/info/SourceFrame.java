package offbox.dwarf.info;

import org.jspecify.annotations.Nullable;

/**
 * A function, inlined or not, and the place in it.
 *
 * @param name the linkage name if there is one, else the plain name qualified by its namespaces
 * @param line 0 if not known
 */
public record SourceFrame(@Nullable String name, @Nullable String file, int line) {}
