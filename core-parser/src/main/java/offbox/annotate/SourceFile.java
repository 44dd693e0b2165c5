package offbox.annotate;

import java.nio.file.Path;
import java.util.List;
import offbox.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * A file that holds lines of the annotated function.
 *
 * @param path as the debug information gives it
 * @param found where its text was read, or null
 * @param lines the whole file; without its text, only the lines that have code
 * @param problem why there is no text, or why it may be the wrong one
 */
public record SourceFile(
        String path,
        @Nullable Path found,
        List<Line> lines,
        @Nullable Diagnostic problem) {

    /**
     * A line of the file.
     *
     * @param hasCode whether instructions or samples of the annotated function belong to it
     * @param charge its self cost leaves out what is inlined there, which counts as a callee
     */
    public record Line(int number, @Nullable String text, boolean hasCode, Charge charge) {}

    public long total() {
        return lines.stream().mapToLong(line -> line.charge().total()).sum();
    }
}
