package offbox.analysis.tree;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;

/** A growing tree of int keys in which no two siblings are alike. A parent's id is lower than its children's. */
final class PrefixTree {
    static final int ROOT = 0;
    static final int NO_KEY = -1;
    private static final int FITS_THE_CACHE = 1 << 16;

    /** A parent above a key, so that one cache miss gives both. */
    private long[] nodes;

    /**
     * Few nodes have more than two children. One is found directly after its parent, if it was added then, and one is
     * here, as its id above its key.
     */
    private long[] nextChild = {};

    /** The others, by parent above key. */
    private Long2IntOpenHashMap moreChildren = new Long2IntOpenHashMap();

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
        if (nodes[parent + 1] == pair(parent, key)) {
            return parent + 1;
        }
        if (nextChild.length == 0) {
            nextChild = new long[nodes.length];
        }
        long next = nextChild[parent];
        if (next == 0) {
            nextChild[parent] = pair(size, key);
            return add(parent, key);
        }
        if ((int) next == key) {
            return (int) (next >> Integer.SIZE);
        }
        int known = moreChildren.putIfAbsent(pair(parent, key), size);
        return known != ROOT ? known : add(parent, key);
    }

    /** If so, {@link #fetch} is allowed, and pays. */
    boolean outgrowsTheCache() {
        return size > FITS_THE_CACHE && nextChild.length > 0;
    }

    /** Reads what {@link #child} will need. Several such reads in a row wait for memory together. */
    int fetch(int parent) {
        return (int) (nodes[parent + 1] + nextChild[parent]);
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
        nextChild = new long[0];
        moreChildren = new Long2IntOpenHashMap(0);
        nodes = Arrays.copyOf(nodes, size);
    }
}
