package offbox.unwind.tree;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Raw stacks as a prefix tree of ints. A node also keeps its frame's distance from its caller's, so that repair can place
 * every frame on the stack from one address per sample. Parents come before children. For one thread.
 */
public final class StackTree {
    public static final int NONE = -1;

    /** A tree of more nodes is worth reading ahead in. */
    public static final int FITS_THE_CACHE = 1 << 16;

    // A node's fields lie side by side, so that a probe of the hash table costs one more cache miss, not three.
    private static final int PARENT = 0;
    private static final int LOCATION = 1;
    private static final int RISE = 2;
    private static final int FIELDS = 3;

    private int[] nodes = new int[FIELDS * 1024];
    /**
     * Open addressing; an entry is a node's hash, above its id plus one. A node that directly follows its parent, as most
     * frames of a new stack do, is found there and has no entry.
     */
    private long[] table = new long[1024];

    private int entries;

    private int size;
    private int[] lastPath = new int[256];

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    public int size() {
        return size;
    }

    public int parent(int node) {
        return nodes[FIELDS * node + PARENT];
    }

    public int location(int node) {
        return nodes[FIELDS * node + LOCATION];
    }

    public int rise(int node) {
        return nodes[FIELDS * node + RISE];
    }

    /**
     * Adds the first {@code count} frames, of which the leaf is the first, below {@code callers}. Successive samples share
     * most of their root end, which is followed without hashing.
     */
    public int intern(int callers, int[] locations, int[] rises, int count) {
        if (lastPath.length < count) {
            lastPath = Arrays.copyOf(lastPath, 2 * count);
        }
        int node = callers;
        for (int depth = 0; depth < count; depth++) {
            int frame = count - 1 - depth;
            int likely = lastPath[depth];
            if (likely < size && is(likely, node, locations[frame], rises[frame])) {
                node = likely;
            } else {
                node = child(node, locations[frame], rises[frame]);
                lastPath[depth] = node;
            }
        }
        return node;
    }

    private boolean is(int node, int parent, int location, int rise) {
        int at = FIELDS * node;
        return nodes[at + LOCATION] == location && nodes[at + PARENT] == parent && nodes[at + RISE] == rise;
    }

    public int root(int location) {
        return child(NONE, location, 0);
    }

    public int child(int parent, int location, int rise) {
        if (parent + 1 == size) {
            return append(parent, location, rise);
        }
        int hash = hash(parent, location, rise);
        int mask = table.length - 1;
        int slot = hash & mask;
        // Read before it is needed, so that the two cache misses overlap.
        long entry = table[slot];
        if (is(parent + 1, parent, location, rise)) {
            return parent + 1;
        }
        for (; entry != 0; entry = table[slot]) {
            if ((int) (entry >>> Integer.SIZE) == hash && is((int) entry - 1, parent, location, rise)) {
                return (int) entry - 1;
            }
            slot = (slot + 1) & mask;
        }
        table[slot] = (long) hash << Integer.SIZE | (size + 1);
        if (++entries > table.length - table.length / 4) {
            rehash();
        }
        return append(parent, location, rise);
    }

    /** Whether {@link #child} will have no use for the hash table. */
    boolean isAtHand(int parent, int location, int rise) {
        return parent + 1 == size || is(parent + 1, parent, location, rise);
    }

    /** Reads what {@link #child} will need for each of these parents and hashes. */
    void fetch(int[] parents, int[] hashes, int count) {
        long[] slots = table;
        int[] fields = nodes;
        int mask = slots.length - 1;
        int sum = 0;
        for (int index = 0; index < count; index++) {
            sum += (int) slots[hashes[index] & mask] + fields[FIELDS * (parents[index] + 1)];
        }
        // This reads just past the entry's node, which spares a branch for empty entries.
        for (int index = 0; index < count; index++) {
            sum += fields[FIELDS * (int) slots[hashes[index] & mask]];
        }
        fetched += sum;
    }

    private int append(int parent, int location, int rise) {
        int at = FIELDS * size;
        // One node is kept spare, so that what follows the last one can be read.
        if (at + FIELDS == nodes.length) {
            nodes = Arrays.copyOf(nodes, Math.multiplyExact(FIELDS, size + (size < 1 << 18 ? size : size / 2)));
        }
        nodes[at + PARENT] = parent;
        nodes[at + LOCATION] = location;
        nodes[at + RISE] = rise;
        return size++;
    }

    private void rehash() {
        long[] old = table;
        table = new long[old.length * (old.length < 1 << 18 ? 4 : 2)];
        int mask = table.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> Integer.SIZE) & mask;
                while (table[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                table[slot] = entry;
            }
        }
    }

    static int hash(int parent, int location, int rise) {
        return (int) (((((long) parent << 32) + location + ((long) rise << 20)) * 0x9e3779b97f4a7c15L) >>> 32);
    }

    /** Adds the nodes of another tree that {@code ids}, which says what each has become here, does not have yet. */
    public void absorb(StackTree other, IntArrayList ids) {
        int node = ids.size();
        ids.size(other.size);
        PathQueue queue = new PathQueue(this);
        while (node < other.size) {
            int end = other.enqueue(node, ids.elements(), queue);
            System.arraycopy(queue.flush(), 0, ids.elements(), node, end - node);
            node = end;
        }
    }

    /** Queues the nodes from {@code first} on, as far as they hang on nodes that have ids. Returns where it stopped. */
    private int enqueue(int first, int[] ids, PathQueue queue) {
        int node = first;
        for (; node < size; node++) {
            int parent = parent(node);
            if (parent < first && !queue.isFull()) {
                queue.begin(parent == NONE ? NONE : ids[parent]);
            } else if (parent != node - 1) {
                break;
            }
            queue.add(location(node), rise(node));
        }
        return node;
    }

    /** The stack that has the frames of {@code inner}, less its mark of being incomplete, called from {@code outer}. */
    public int graft(int outer, int inner) {
        return graft(outer, 0, inner);
    }

    /** The same, where the outermost frame of {@code inner} takes the place of the leaf of {@code stack}. */
    public int replaceLeaf(int stack, int inner) {
        return graft(parent(stack), rise(stack), inner);
    }

    private int graft(int outer, int firstRise, int inner) {
        int depth = 0;
        for (int node = inner; node != NONE && location(node) != Location.INCOMPLETE; node = parent(node)) {
            if (depth == lastPath.length) {
                lastPath = Arrays.copyOf(lastPath, 2 * depth);
            }
            lastPath[depth++] = node;
        }
        int grafted = outer;
        for (int next = depth - 1; next >= 0; next--) {
            int node = lastPath[next];
            grafted = child(grafted, location(node), rise(node) + (next == depth - 1 ? firstRise : 0));
        }
        return grafted;
    }

    /** How far the frame address of a stack's root lies above that of its leaf. */
    public long height(int stack) {
        long height = 0;
        for (int node = stack; node != NONE; node = parent(node)) {
            height += rise(node);
        }
        return height;
    }

    /** The frame of {@code node}, called from {@code parent}. */
    public int moved(int node, int parent) {
        return child(parent, location(node), rise(node));
    }

    public int withGap(int stack) {
        return child(stack, Location.GAP, 0);
    }
}
