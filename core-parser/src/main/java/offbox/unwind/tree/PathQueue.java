package offbox.unwind.tree;

import java.util.Arrays;

/**
 * Adds many paths to a {@link StackTree} together. In a large tree each step of one path waits for memory, which takes
 * longer than all else. Taking the same step on all paths lets those waits overlap. For one thread.
 */
public final class PathQueue {
    public static final int MOST_PATHS = 128;

    private final StackTree tree;

    // By frame: the paths lie one after another, each with its root first.
    private int[] locations = new int[1024];
    private int[] rises = new int[locations.length];
    private int[] nodes = new int[locations.length];
    private int frames;

    // By path that has frames left: the node that it has reached, its next frame, and where its frames end.
    private final int[] reached = new int[MOST_PATHS];
    private final int[] next = new int[MOST_PATHS];
    private final int[] ends = new int[MOST_PATHS];
    private final int[] hashes = new int[MOST_PATHS];
    private int paths;

    public PathQueue(StackTree tree) {
        this.tree = tree;
    }

    boolean isFull() {
        return paths == MOST_PATHS;
    }

    /** Begins a path below a node of the tree. It must get a frame. */
    public void begin(int parent) {
        reached[paths] = parent;
        next[paths++] = frames;
    }

    /** Adds a frame to the path that was begun last, and returns its number among the frames of all paths. */
    public int add(int location, int rise) {
        if (frames == locations.length) {
            locations = Arrays.copyOf(locations, 2 * frames);
            rises = Arrays.copyOf(rises, 2 * frames);
            nodes = new int[2 * frames];
        }
        locations[frames] = location;
        rises[frames] = rise;
        ends[paths - 1] = frames + 1;
        return frames++;
    }

    /** Empties the queue into the tree. The result has the node of each frame, and holds until more are added. */
    public int[] flush() {
        while (paths > 0) {
            hashNextFrames();
            tree.fetch(reached, hashes, paths);
            step();
        }
        frames = 0;
        return nodes;
    }

    private void hashNextFrames() {
        for (int path = 0; path < paths; path++) {
            hashes[path] = StackTree.hash(reached[path], locations[next[path]], rises[next[path]]);
        }
    }

    private void step() {
        int left = 0;
        for (int path = 0; path < paths; path++) {
            int frame = next[path];
            int end = ends[path];
            int node = reached[path];
            // What is below the newest node, or directly follows its parent, needs no waiting.
            do {
                node = tree.child(node, locations[frame], rises[frame]);
                nodes[frame++] = node;
            } while (frame < end && tree.isAtHand(node, locations[frame], rises[frame]));
            if (frame < end) {
                reached[left] = node;
                next[left] = frame;
                ends[left++] = end;
            }
        }
        paths = left;
    }
}
