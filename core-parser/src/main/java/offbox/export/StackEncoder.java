package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.IdentityHashMap;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import org.jspecify.annotations.Nullable;

/** Writes stacks from the leaf to the root. A frame recurs in thousands of them, so it is encoded once. */
final class StackEncoder {
    interface Encoding {
        byte[] of(StackFrame frame) throws IOException;
    }

    private static final byte[] LEFT_OUT = {};

    private final TopDownTree tree;
    private final byte[] separator;
    private final Encoding encoding;
    /** Each with the separator that follows it. */
    private final IdentityHashMap<StackFrame, byte[]> byFrame = new IdentityHashMap<>();

    private final byte[] @Nullable [] byNode;
    private byte[] buffer = new byte[1 << 14];

    /** The tree must be one by frame. */
    StackEncoder(TopDownTree tree, String separator, Encoding encoding) {
        this.tree = tree;
        this.separator = separator.getBytes(UTF_8);
        this.encoding = encoding;
        byNode = new byte[tree.size()][];
    }

    void write(int stack, OutputStream out) throws IOException {
        int length = 0;
        for (int node = tree.nodeOfStack(stack); node != CallTree.ROOT; node = tree.parent(node)) {
            byte[] text = byNode[node];
            if (text == null) {
                text = encode(node);
                byNode[node] = text;
            }
            if (length + text.length > buffer.length) {
                buffer = Arrays.copyOf(buffer, (length + text.length) * 2);
            }
            System.arraycopy(text, 0, buffer, length, text.length);
            length += text.length;
        }
        out.write(buffer, 0, Math.max(0, length - separator.length));
    }

    private byte[] encode(int node) throws IOException {
        StackFrame frame = tree.frame(node);
        if (frame == null) {
            return separated(StackFrame.of(tree.function(node)));
        }
        if (tree.functions().get(frame.function()).kind() == Function.Kind.INCOMPLETE) {
            return LEFT_OUT;
        }
        byte[] text = byFrame.get(frame);
        if (text == null) {
            text = separated(frame);
            byFrame.put(frame, text);
        }
        return text;
    }

    private byte[] separated(StackFrame frame) throws IOException {
        byte[] text = encoding.of(frame);
        byte[] both = Arrays.copyOf(text, text.length + separator.length);
        System.arraycopy(separator, 0, both, text.length, separator.length);
        return both;
    }
}
