package offbox.viewer.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.annotate.Annotation;
import offbox.annotate.SourceFile;

/**
 * An annotation with the rows of its tables, which are made off the UI thread.
 *
 * @param sources by the path of each file
 */
record Sheets(Annotation annotation, Map<String, List<CodeRow>> sources, List<CodeRow> instructions) {
    static Sheets of(Annotation annotation) {
        Map<String, List<CodeRow>> sources = new HashMap<>();
        for (SourceFile file : annotation.files()) {
            sources.put(
                    file.path(), CodeRow.ofSource(file, annotation.analysis().functions()));
        }
        return new Sheets(annotation, sources, CodeRow.ofInstructions(annotation.blocks()));
    }
}
