package offbox.analysis.tree;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import offbox.analysis.rows.RowBatch;
import offbox.analysis.rows.SelectedRows;
import offbox.demangle.Node;

/** The top-down tree with a node for each group under the root. A node's members are the four numbers below. */
public final class SplitTree extends LazyTree {
    private static final int GROUP = 0;

    /** The same node in the tree without a split. */
    private static final int POSITION = 1;

    /** Its run of entries. */
    private static final int FROM = 2;

    private static final int TO = 3;

    final SplitEntries entries;

    /** The sums of all entries before each one. */
    private final long[] weights;

    private final int[] counts;

    private record Place(int group, int position, long total) {}

    public SplitTree(SplitEntries entries, SelectedRows rows) {
        super(entries.shape, entries.groups, rows.measure(), PrefixTree.NO_KEY);
        this.entries = entries;
        weights = new long[entries.size() + 1];
        counts = new int[weights.length];
        for (RowBatch batch = new RowBatch(rows); batch.next(); ) {
            add(entries.of(batch), batch.weights(), batch.size());
        }
        for (int entry = 1; entry < weights.length; entry++) {
            weights[entry] += weights[entry - 1];
            counts[entry] += counts[entry - 1];
        }
        Node root = node(ROOT);
        root.total = weight(0, entries.size());
        root.totalCount = count(0, entries.size());
        root.hasChildren = root.totalCount > 0;
    }

    private void add(int[] entryOfRow, long[] rowWeights, int size) {
        for (int at = 0; at < size; at++) {
            weights[entryOfRow[at] + 1] += rowWeights[at];
            counts[entryOfRow[at] + 1]++;
        }
    }

    long weight(int from, int to) {
        return weights[to] - weights[from];
    }

    int count(int from, int to) {
        return counts[to] - counts[from];
    }

    @Override
    void addChildren(int id, Node node) {
        if (id == ROOT) {
            for (int group = 0; group < entries.groups.count(); group++) {
                addChild(id, keyOfGroup(group), group, ROOT, entries.start(group), entries.start(group + 1));
            }
            return;
        }
        int position = node.members[POSITION];
        int end = node.members[TO];
        int child = position + 1;
        for (int from = entries.firstFrom(child, node.members[FROM], end), to; from < end; from = to) {
            while (shape.subtreeEnds[child] <= entries.leaf(from)) {
                child = shape.subtreeEnds[child];
            }
            to = entries.firstFrom(shape.subtreeEnds[child], from, end);
            addChild(id, shape.nodeKeys[child], node.members[GROUP], child, from, to);
        }
    }

    private void addChild(int parent, int key, int group, int position, int from, int to) {
        if (count(from, to) == 0) {
            return;
        }
        Node child = childFor(parent, key);
        int ownEnd = entries.leaf(from) == position ? from + 1 : from;
        child.members = new int[] {group, position, from, to};
        child.total = weight(from, to);
        child.totalCount = count(from, to);
        child.self = weight(from, ownEnd);
        child.selfCount = count(from, ownEnd);
        child.evidence = shape.evidence[position];
        child.hasChildren = child.totalCount > child.selfCount;
    }

    @Override
    public boolean isTopDown() {
        return true;
    }

    @Override
    public int[] heaviestPlaces(BitSet functions, int limit) {
        int[] calls = shape.outermost(functions);
        List<Place> places = new ArrayList<>();
        for (int group = 0; group < entries.groups.count(); group++) {
            int end = entries.start(group + 1);
            for (int from = entries.start(group), to; from < end; from = to) {
                int call = SplitEntries.firstAtLeast(calls, 0, calls.length, entries.leaf(from) + 1) - 1;
                boolean inside = call >= 0 && entries.leaf(from) < shape.subtreeEnds[calls[call]];
                to = inside ? entries.firstFrom(shape.subtreeEnds[calls[call]], from, end) : from + 1;
                if (inside && count(from, to) > 0) {
                    places.add(new Place(group, calls[call], weight(from, to)));
                }
            }
        }
        return places.stream()
                .sorted(Comparator.comparingLong(Place::total).reversed())
                .limit(limit)
                .mapToInt(this::nodeAt)
                .toArray();
    }

    private int nodeAt(Place place) {
        int node = ROOT;
        while (node == ROOT || node(node).members[POSITION] != place.position()) {
            for (int child : children(node)) {
                int[] at = node(child).members;
                if (at[GROUP] == place.group()
                        && at[POSITION] <= place.position()
                        && place.position() < shape.subtreeEnds[at[POSITION]]) {
                    node = child;
                }
            }
        }
        return node;
    }

    @Override
    public IntPredicate nodesOf(SelectedRows rows) {
        BitSet reached = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            reached.set(entries.of(rows, row));
        }
        return node -> {
            int next = node == ROOT ? -1 : reached.nextSetBit(node(node).members[FROM]);
            return next >= 0 && next < node(node).members[TO];
        };
    }

    @Override
    public long bytes() {
        return super.bytes() + 12L * weights.length;
    }
}
