package offbox.load.speedscope;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** Stacks of indexes into the file's list of frames, which may come after them. */
final class IndexTree {
    final IntArrayList parents = new IntArrayList();
    final IntArrayList frames = new IntArrayList();
    private final Long2IntOpenHashMap nodes = new Long2IntOpenHashMap();

    int child(int parent, int frame) {
        long key = (long) parent << Integer.SIZE | frame;
        int node = nodes.getOrDefault(key, parents.size());
        if (node == parents.size()) {
            nodes.put(key, node);
            parents.add(parent);
            frames.add(frame);
        }
        return node;
    }
}
