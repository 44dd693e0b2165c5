package offbox.analysis.tree;

import java.util.Arrays;

/** A growing tree of int keys in which no two siblings are alike. A parent's id is lower than its children's. */
final class PrefixTree {
    static final int ROOT = 0;
    static final int NO_KEY = -1;
    private static final int FITS_THE_CACHE = 1 << 16;

    /** A parent above a key, so that one cache miss gives both. */
    private long[] nodes;

    /**
     * Open addressing over node ids; the root is nobody's child, so 0 marks a free slot. A node that directly follows its
     * parent is found there, and has no slot.
     */
    private int[] slots = {};

    private int size = 1;

    PrefixTree(int expectedNodes) {
        nodes = new long[expectedNodes + 1];
        nodes[ROOT] = pair(-1, NO_KEY);
    }

    private static long pair(int parent, int key) {
        return (long) parent << Integer.SIZE | (key & 0xffffffffL);
    }

    int size() {
        return size;
    }

    int parent(int node) {
        return (int) (nodes[node] >> Integer.SIZE);
    }

    int key(int node) {
        return (int) nodes[node];
    }

    /** The child with this key, added if it is new. The tree must have been made with room for it. */
    int child(int parent, int key) {
        if (parent + 1 == size) {
            return add(parent, key);
        }
        long wanted = pair(parent, key);
        if (nodes[parent + 1] == wanted) {
            return parent + 1;
        }
        if (slots.length == 0) {
            slots = new int[Integer.highestOneBit(nodes.length + nodes.length / 2) * 2];
        }
        int slot = slotOf(wanted);
        for (int node = slots[slot]; node != 0; node = slots[slot]) {
            if (nodes[node] == wanted) {
                return node;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = add(parent, key);
        return slots[slot];
    }

    private int slotOf(long pair) {
        return (int) ((pair * 0x9E3779B97F4A7C15L) >>> 33) & (slots.length - 1);
    }

    /** If so, {@link #fetch} is allowed, and pays. */
    boolean outgrowsTheCache() {
        return size > FITS_THE_CACHE && slots.length > 0;
    }

    /** Reads what {@link #child} will need. Several such reads in a row wait for memory together. */
    int fetch(int parent, int key) {
        return (int) (nodes[parent] + nodes[slots[slotOf(pair(parent, key))]]);
    }

    /** Adds a child that the caller knows to be new. {@link #child} need not find it. */
    int add(int parent, int key) {
        if (size == nodes.length) {
            nodes = Arrays.copyOf(nodes, size * 2);
        }
        nodes[size] = pair(parent, key);
        return size++;
    }

    /** Frees what only {@link #child} needs. */
    void finish() {
        slots = new int[0];
        nodes = Arrays.copyOf(nodes, size);
    }
}
