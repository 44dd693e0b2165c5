package offbox.export.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.IntUnaryOperator;
import offbox.analysis.Analysis;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;
import offbox.export.Escape;
import offbox.export.Format;
import offbox.export.Json;
import offbox.export.TableWriter;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/**
 * Writes stacks from the leaf to the root, as a query shapes them and without their markers. A frame recurs in thousands
 * of them, so it is encoded once; one instance serves one format.
 */
final class Backtraces {
    private static final byte[] LEFT_OUT = {};

    private final FunctionTable functions;
    private final @Nullable TopDownTree tree;
    private final Format format;
    private final boolean withAddresses;

    /** Each with the separator that follows it. */
    private final IdentityHashMap<StackFrame, byte[]> byFrame = new IdentityHashMap<>();

    private final byte[] @Nullable [] byNode;
    private byte[] buffer = new byte[1 << 14];

    /** Unless they are wanted, every stack is empty. */
    Backtraces(Analysis analysis, boolean wanted, Format format, boolean withAddresses) {
        functions = analysis.functions();
        tree = wanted ? analysis.topDownByFrame() : null;
        this.format = format;
        this.withAddresses = withAddresses;
        byNode = new byte[tree == null ? 0 : tree.size()][];
    }

    /** A line for each frame. */
    void writeText(int stack, OutputStream out) throws IOException {
        int length = spell(stack);
        out.write(buffer, 0, length);
    }

    OutputField field(IntUnaryOperator stackOfRow) {
        return OutputField.of("frames", (out, row) -> out.nested(new Frames(stackOfRow.applyAsInt(row))));
    }

    /** It must be written before the next is asked for. */
    TableWriter.Nested nested(int stack) throws IOException {
        return new Frames(stack);
    }

    private final class Frames implements TableWriter.Nested {
        private final int length;

        Frames(int stack) throws IOException {
            length = Math.max(0, spell(stack) - 1);
        }

        @Override
        public String flat() {
            return new String(buffer, 0, length, UTF_8);
        }

        @Override
        public void writeJson(JsonGenerator json, OutputStream out) throws IOException {
            json.writeStartArray();
            json.flush();
            out.write(buffer, 0, length);
            json.writeEndArray();
        }
    }

    /** Into {@link #buffer}; returns the length. */
    private int spell(int stack) throws IOException {
        int length = 0;
        for (int node = tree == null ? CallTree.ROOT : tree.nodeOfStack(stack);
                tree != null && node != CallTree.ROOT;
                node = tree.parent(node)) {
            byte[] text = byNode[node];
            if (text == null) {
                StackFrame frame = tree.frame(node);
                text = encoded(frame != null ? frame : StackFrame.of(tree.function(node)));
                byNode[node] = text;
            }
            if (length + text.length > buffer.length) {
                buffer = Arrays.copyOf(buffer, (length + text.length) * 2);
            }
            System.arraycopy(text, 0, buffer, length, text.length);
            length += text.length;
        }
        return length;
    }

    private byte[] encoded(StackFrame frame) throws IOException {
        Function function = functions.get(frame.function());
        if (function.kind() == Function.Kind.INCOMPLETE || function.namesInterval()) {
            return LEFT_OUT;
        }
        byte[] text = byFrame.get(frame);
        if (text == null) {
            text = switch (format) {
                case TEXT, MARKDOWN -> line(frame).getBytes(UTF_8);
                case CSV -> (Escape.folded(frame.symbolIn(function)) + ";").getBytes(UTF_8);
                case JSON -> json(frame);
            };
            byFrame.put(frame, text);
        }
        return text;
    }

    /** "mix (inlined)  shop  src/shop.c:46" */
    private String line(StackFrame frame) {
        String address = hasAddress(frame) ? Long.toHexString(frame.address()) : "";
        String binary = functions.binaryName(frame.function());
        return (withAddresses ? " ".repeat(18 - address.length()) + address + "  " : "    > ")
                + Escape.terminal(frame.shortSymbolIn(functions.get(frame.function()))
                        + (frame.inlined() ? " (inlined)" : "")
                        + (frame.inferred() ? " (inferred)" : "")
                        + (binary.isEmpty() ? "" : "  " + binary)
                        + (frame.file() == null
                                ? ""
                                : "  " + frame.file() + (frame.line() > 0 ? ":" + frame.line() : "")))
                + "\n";
    }

    private byte[] json(StackFrame frame) throws IOException {
        Function function = functions.get(frame.function());
        Binary binary = functions.binary(frame.function());
        boolean unnamed = function.kind() == Function.Kind.UNNAMED && !functions.isStandIn(frame.function());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = Json.generator(bytes)) {
            json.writeStartObject();
            json.writeStringField("symbol", unnamed ? null : frame.symbolIn(function));
            json.writeStringField("dso", binary == null ? null : binary.path());
            json.writeStringField("address", hasAddress(frame) ? "0x" + Long.toHexString(frame.address()) : null);
            json.writeBooleanField("inlined", frame.inlined());
            json.writeBooleanField("inferred", frame.inferred());
            json.writeStringField("file", frame.file());
            Json.numberIf(json, "line", frame.line() > 0, frame.line());
            json.writeEndObject();
            json.writeRaw(',');
        }
        return bytes.toByteArray();
    }

    private boolean hasAddress(StackFrame frame) {
        return frame.address() != 0
                || (functions.binary(frame.function()) != null && !functions.isStandIn(frame.function()));
    }
}
