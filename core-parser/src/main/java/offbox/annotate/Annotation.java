package offbox.annotate;

import java.util.List;
import offbox.analysis.Analysis;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.diagnostics.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * A function's source and instructions, with their costs under one query.
 *
 * @param function an id of the analysis's functions
 * @param files the costliest first; empty if nothing knows the function's lines
 * @param blocks the costliest first
 * @param codeProblem why instructions lack their text, if any do
 */
public record Annotation(
        Analysis analysis,
        int function,
        Charge charge,
        List<SourceFile> files,
        List<Block> blocks,
        @Nullable Diagnostic codeProblem) {

    /**
     * One copy of the function's code.
     *
     * @param host the function that this copy was inlined into; null if it stands alone, or if the code is missing
     */
    public record Block(@Nullable String host, List<Instruction> instructions) {}

    /** What to tell the user if there are no {@link #files}. */
    public Diagnostic whyNoLines() {
        Binary binary = analysis.functions().binary(function);
        if (binary != null && binary.recorded().kind() == RecordedBinary.Kind.JIT) {
            return Diagnostic.info(
                    Diagnostic.Topic.SYMBOLS, "The runtime did not write down where this function's source is.", null);
        }
        return Diagnostic.info(
                Diagnostic.Topic.SYMBOLS,
                "No debug information gives the source lines of this function of "
                        + analysis.functions().binaryName(function) + ".",
                "Build it with -g, or add its debug file with --symbols or --debuginfod.");
    }
}
