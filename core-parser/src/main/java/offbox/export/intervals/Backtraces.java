package offbox.export.intervals;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import offbox.analysis.Analysis;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.export.Escape;
import offbox.export.Json;
import offbox.export.SampleWriter;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/** Prints the stacks of calls and waits, from the leaf to the root, as a query shapes them and without their markers. */
final class Backtraces {
    private final FunctionTable functions;
    private final @Nullable TopDownTree tree;
    /** A frame recurs in thousands of stacks, so it is spelled once. One writer uses one format. */
    private final Map<StackFrame, String> spelled = new HashMap<>();

    /** Unless they are wanted, every stack is empty. */
    Backtraces(Analysis analysis, boolean wanted) {
        functions = analysis.functions();
        tree = wanted ? analysis.topDownByFrame() : null;
    }

    void writeJson(JsonGenerator json, int stack) throws IOException {
        json.writeArrayFieldStart("frames");
        for (StackFrame frame : frames(stack)) {
            String text = spelled.get(frame);
            if (text == null) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (JsonGenerator encoder = Json.generator(bytes)) {
                    SampleWriter.writeFrame(encoder, functions, frame);
                }
                text = bytes.toString(UTF_8);
                spelled.put(frame, text);
            }
            json.writeRawValue(text);
        }
        json.writeEndArray();
    }

    /** A line about a call or a wait, and a line for each frame below it. */
    void writeText(OutputStream out, String heading, int stack) throws IOException {
        StringBuilder text = new StringBuilder(Escape.terminal(heading)).append('\n');
        for (StackFrame frame : frames(stack)) {
            text.append("    > ")
                    .append(spelled.computeIfAbsent(frame, key -> SampleWriter.describe(functions, key)))
                    .append('\n');
        }
        out.write(text.toString().getBytes(UTF_8));
    }

    /** For a cell of CSV. */
    String names(int stack) {
        StringJoiner names = new StringJoiner(";");
        for (StackFrame frame : frames(stack)) {
            names.add(Escape.folded(functions.get(frame.function()).fullName()));
        }
        return names.toString();
    }

    private List<StackFrame> frames(int stack) {
        if (tree == null) {
            return List.of();
        }
        List<StackFrame> frames = new ArrayList<>();
        for (int node = tree.nodeOfStack(stack); node != CallTree.ROOT; node = tree.parent(node)) {
            StackFrame frame = tree.frame(node);
            Function.Kind kind = functions.get(tree.function(node)).kind();
            if (kind != Function.Kind.INCOMPLETE && kind != Function.Kind.SYSCALL && kind != Function.Kind.WAIT) {
                frames.add(frame != null ? frame : StackFrame.of(tree.function(node)));
            }
        }
        return frames;
    }
}
