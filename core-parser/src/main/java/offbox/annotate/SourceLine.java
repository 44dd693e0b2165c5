package offbox.annotate;

import offbox.sources.TargetPaths;
import org.jspecify.annotations.Nullable;

/** A line of a source file, by the path that the debug information gives. */
public record SourceLine(String file, int line) {
    static @Nullable SourceLine of(@Nullable String file, int line) {
        return file == null || line <= 0 ? null : new SourceLine(file, line);
    }

    /** "render.c:41". */
    public String brief() {
        return TargetPaths.name(file) + ":" + line;
    }
}
