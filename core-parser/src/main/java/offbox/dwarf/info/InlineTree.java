package offbox.dwarf.info;

import java.util.Arrays;
import offbox.diagnostics.MalformedException;
import offbox.dwarf.encoding.Abbreviation;
import offbox.dwarf.encoding.Attribute;
import offbox.dwarf.encoding.SectionReader;
import offbox.dwarf.encoding.Tag;
import org.jspecify.annotations.Nullable;

/** A function and the calls inlined into it. Node 0 is the function; a node comes after the one it was inlined into. */
final class InlineTree {
    static final int NO_NODE = -1;

    private static final int MAX_NESTING = 4096;

    private static final int ENTRY_OFFSET = 0;
    private static final int PARENT = 1;
    private static final int CALL_FILE = 2;
    private static final int CALL_LINE = 3;
    private static final int STRIDE = 4;

    private final Unit unit;
    private final long[] nodes;
    private final AddressIndex index;
    private final @Nullable Declaration[] declarations;

    private InlineTree(Unit unit, long[] nodes, AddressIndex index) {
        this.unit = unit;
        this.nodes = nodes;
        this.index = index;
        this.declarations = new Declaration[nodes.length / STRIDE];
    }

    static InlineTree read(Unit unit, long functionOffset) {
        Builder builder = new Builder(unit, functionOffset);
        return new InlineTree(unit, Arrays.copyOf(builder.nodes, builder.count * STRIDE), builder.ranges.build());
    }

    int innermostAt(long address) {
        return Math.max(0, index.highestAt(address));
    }

    int parent(int node) {
        return (int) nodes[node * STRIDE + PARENT];
    }

    long callFile(int node) {
        return nodes[node * STRIDE + CALL_FILE];
    }

    int callLine(int node) {
        return Math.max(0, (int) nodes[node * STRIDE + CALL_LINE]);
    }

    synchronized Declaration declaration(int node) {
        Declaration known = declarations[node];
        if (known == null) {
            known = EntryNames.ofFunction(unit, nodes[node * STRIDE + ENTRY_OFFSET]);
            declarations[node] = known;
        }
        return known;
    }

    private static final class Builder {
        final AddressIndex.Builder ranges = new AddressIndex.Builder();
        long[] nodes = new long[4 * STRIDE];
        int count;

        private final EntryReader in;
        private final RangeReader rangeReader;

        /** The node that holds each open list of children. */
        private int[] open = new int[16];

        private int depth;

        Builder(Unit unit, long functionOffset) {
            in = new EntryReader(unit, functionOffset, SectionReader.PASS);
            rangeReader = new RangeReader(unit, ranges);
            enter(in.readNext(), add(functionOffset, NO_NODE));
            while (depth > 0) {
                visitNext();
            }
        }

        private void visitNext() {
            long offset = in.position();
            Abbreviation entry = in.next();
            if (entry == null) {
                depth--;
            } else if (entry.tag == Tag.INLINED_SUBROUTINE) {
                in.readValues(entry);
                int node = add(offset, open[depth - 1]);
                rangeReader.add(in.attributes, node);
                enter(entry, node);
            } else if (Tag.isBlock(entry.tag)) {
                in.skipValues(entry);
                enter(entry, open[depth - 1]);
            } else {
                in.skipTree(entry);
            }
        }

        private void enter(Abbreviation entry, int node) {
            if (!entry.hasChildren) {
                return;
            }
            if (depth == MAX_NESTING) {
                throw new MalformedException("blocks and inlined calls nest deeper than " + MAX_NESTING);
            }
            if (depth == open.length) {
                open = Arrays.copyOf(open, depth * 2);
            }
            open[depth++] = node;
        }

        private int add(long entryOffset, int parent) {
            int row = count * STRIDE;
            if (row == nodes.length) {
                nodes = Arrays.copyOf(nodes, row * 2);
            }
            nodes[row + ENTRY_OFFSET] = entryOffset;
            nodes[row + PARENT] = parent;
            nodes[row + CALL_FILE] = in.attributes.valueOr(Attribute.CALL_FILE, -1);
            nodes[row + CALL_LINE] = in.attributes.valueOr(Attribute.CALL_LINE, 0);
            return count++;
        }
    }
}
