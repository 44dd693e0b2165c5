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
record AnnotationRowSets(Annotation annotation, Map<String, List<CodeRow>> sources, List<CodeRow> instructions) {
    static AnnotationRowSets of(Annotation annotation) {
        Map<String, List<CodeRow>> sources = new HashMap<>();
        for (SourceFile file : annotation.files()) {
            sources.put(
                    file.path(), CodeRow.ofSource(file, annotation.analysis().functions()));
        }
        return new AnnotationRowSets(annotation, sources, CodeRow.ofInstructions(annotation.blocks()));
    }
}
