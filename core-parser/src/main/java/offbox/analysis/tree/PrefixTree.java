package offbox.analysis.tree;

import java.util.Arrays;

/** A growing tree of int keys in which no two siblings are alike. A parent's id is lower than its children's. */
final class PrefixTree {
    static final int ROOT = 0;
    static final int NO_KEY = -1;

    private int[] parents;
    private int[] keys;
    /**
     * Open addressing over node ids; the root is nobody's child, so 0 marks a free slot. A node that directly follows its
     * parent is found there, and has no slot.
     */
    private int[] slots = {};

    private int size = 1;

    PrefixTree(int expectedNodes) {
        parents = new int[expectedNodes + 1];
        keys = new int[expectedNodes + 1];
        parents[ROOT] = -1;
        keys[ROOT] = NO_KEY;
    }

    int size() {
        return size;
    }

    int parent(int node) {
        return parents[node];
    }

    int key(int node) {
        return keys[node];
    }

    /** The child with this key, added if it is new. The tree must have been made with room for it. */
    int child(int parent, int key) {
        if (parent + 1 == size) {
            return add(parent, key);
        }
        if (parents[parent + 1] == parent && keys[parent + 1] == key) {
            return parent + 1;
        }
        if (slots.length == 0) {
            slots = new int[Integer.highestOneBit(parents.length + parents.length / 2) * 2];
        }
        int mask = slots.length - 1;
        int slot = (int) (((((long) parent << 32) | key) * 0x9E3779B97F4A7C15L) >>> 33) & mask;
        for (int node = slots[slot]; node != 0; node = slots[slot]) {
            if (parents[node] == parent && keys[node] == key) {
                return node;
            }
            slot = (slot + 1) & mask;
        }
        slots[slot] = add(parent, key);
        return slots[slot];
    }

    /** Adds a child that the caller knows to be new. {@link #child} need not find it. */
    int add(int parent, int key) {
        if (size == parents.length) {
            parents = Arrays.copyOf(parents, size * 2);
            keys = Arrays.copyOf(keys, size * 2);
        }
        parents[size] = parent;
        keys[size] = key;
        return size++;
    }

    /** Frees what only {@link #child} needs. */
    void finish() {
        slots = new int[0];
        parents = Arrays.copyOf(parents, size);
        keys = Arrays.copyOf(keys, size);
    }
}
