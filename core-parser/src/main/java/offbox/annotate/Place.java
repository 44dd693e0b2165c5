package offbox.annotate;

import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/** A line of a source file, by the path that the debug information gives. */
public record Place(String file, int line) {
    static @Nullable Place of(@Nullable String file, int line) {
        return file == null || line <= 0 ? null : new Place(file, line);
    }

    /** "render.c:41". */
    public String brief() {
        return TargetPaths.name(file) + ":" + line;
    }
}
