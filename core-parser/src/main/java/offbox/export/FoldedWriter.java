package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import offbox.analysis.Analysis;
import offbox.analysis.rows.Groups;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.GroupWalk;
import offbox.analysis.tree.NodeCosts;
import offbox.analysis.tree.TopDownTree;
import org.jspecify.annotations.Nullable;

/**
 * Folded stacks, a line "root;…;leaf COST" for each distinct stack, in the order of names. The output can run to
 * hundreds of megabytes, so each name is encoded once and a line is one copy of the path that the walk keeps.
 */
public final class FoldedWriter {
    private static final int BUFFER_BYTES = 1 << 17;
    /** A space, the digits of a long, and the line's end. */
    private static final int ROOM_FOR_COST = 22;

    private static final byte[] NO_STACK = "[unknown];".getBytes(UTF_8);

    private final GroupWalk walk;
    private final TopDownTree tree;
    private final NodeCosts costs;
    private final OutputStream out;
    /** By function, each with the semicolon that follows it. */
    private final byte[] @Nullable [] names;

    private byte[] path = new byte[1 << 12];
    private byte[] buffer = new byte[BUFFER_BYTES];
    private int buffered;

    private FoldedWriter(GroupWalk walk, OutputStream out) {
        this.walk = walk;
        this.tree = walk.tree();
        this.costs = walk.costs();
        this.out = out;
        names = new byte[tree.functions().size()][];
    }

    /** Each line starts with the group of the query's split, unless that has no name. */
    public static void write(Analysis analysis, OutputStream out) throws IOException {
        new FoldedWriter(analysis.walkByName(), out).write();
    }

    private void write() throws IOException {
        int[] pathEnds = new int[tree.size()];
        while (walk.next()) {
            Groups groups = walk.groups();
            visit(CallTree.ROOT, 0, encode(groups == null ? "" : groups.name(walk.group())), pathEnds);
            for (int at = 0; at < walk.size(); at++) {
                int node = walk.node(at);
                visit(node, pathEnds[tree.parent(node)], name(node), pathEnds);
            }
        }
        out.write(buffer, 0, buffered);
    }

    /** A method of its own, so that it is compiled early. */
    private void visit(int node, int start, byte[] name, int[] pathEnds) throws IOException {
        if (start + name.length > path.length) {
            path = Arrays.copyOf(path, (start + name.length) * 2);
        }
        System.arraycopy(name, 0, path, start, name.length);
        pathEnds[node] = start + name.length;
        if (costs.self(node) != 0) {
            line(pathEnds[node], costs.self(node));
        }
    }

    private byte[] name(int node) {
        int function = tree.function(node);
        byte[] name = names[function];
        if (name == null) {
            name = encode(tree.name(node));
            names[function] = name;
        }
        return name;
    }

    private static byte[] encode(String name) {
        return name.isEmpty() ? new byte[0] : Escape.folded(name).concat(";").getBytes(UTF_8);
    }

    private void line(int pathLength, long cost) throws IOException {
        int length = pathLength == 0 ? NO_STACK.length : pathLength;
        if (buffered + length + ROOM_FOR_COST > buffer.length) {
            out.write(buffer, 0, buffered);
            buffered = 0;
            if (length + ROOM_FOR_COST > buffer.length) {
                buffer = new byte[length * 2];
            }
        }
        System.arraycopy(pathLength == 0 ? NO_STACK : path, 0, buffer, buffered, length);
        buffered += length;
        buffer[buffered - 1] = ' ';
        buffered = NumberOutput.outputLong(cost, buffer, buffered);
        buffer[buffered++] = '\n';
    }
}
