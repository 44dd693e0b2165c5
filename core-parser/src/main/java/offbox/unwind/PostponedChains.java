package offbox.unwind;

import offbox.tasks.HashCache;
import offbox.unwind.tree.PathQueue;

/**
 * New chains that wait to be read together. Once the tables of stacks have outgrown the processor's cache, one chain
 * alone would wait for memory some six times in turn. It also would take the store's lock. For one thread.
 */
public final class PostponedChains {
    public static final int MOST = PathQueue.MOST_PATHS;

    private final StackReader reader;
    private final KnownChains known;
    private final ChainPiecer piecer;
    private final PathQueue paths;

    /** One more than can wait, for the chain that is being read. */
    private final ChainLookup[] lookups = new ChainLookup[MOST + 1];

    /** For each chain, its leaf's number in the queue of paths, or else its node. */
    private final int[] leaves = new int[MOST];

    private final boolean[] queued = new boolean[MOST];
    private int count;

    public PostponedChains(StackReader reader) {
        this.reader = reader;
        known = reader.known;
        piecer = new ChainPiecer(reader.store);
        paths = new PathQueue(reader.store.tree);
        lookups[0] = known.current;
        for (int index = 1; index < lookups.length; index++) {
            lookups[index] = new ChainLookup();
        }
    }

    public int count() {
        return count;
    }

    /** Puts off the chain that the reader has just failed to recall. */
    public void add() {
        known.current = lookups[++count];
    }

    /** Comes before {@link #read}. */
    public void findParts() {
        piecer.piece(lookups, count);
    }

    /** If so, its sample must be the current one again for {@link #read}. */
    public boolean needsSample(int index) {
        return lookups[index].tail == HashCache.NONE;
    }

    /** The stack holds until the next call. */
    public RawStack read(int index, long time) {
        known.current = lookups[index];
        RawStack stack = reader.stack;
        if (needsSample(index)) {
            reader.moveTo(time);
            reader.read(time);
        } else {
            known.putTogether(stack);
        }
        queued[index] = stack.size > 0;
        leaves[index] = stack.callers;
        if (stack.size > 0) {
            paths.begin(stack.callers);
            for (int frame = stack.size - 1; frame >= 0; frame--) {
                leaves[index] = paths.add(stack.locations[frame], stack.rises[frame]);
            }
        }
        return stack;
    }

    /** Adds the stacks, which have all been read, to the tree. The result has their nodes, and no chain waits any more. */
    public int[] addToTree() {
        synchronized (reader.store) {
            int[] nodes = paths.flush();
            for (int index = 0; index < count; index++) {
                leaves[index] = queued[index] ? nodes[leaves[index]] : leaves[index];
                known.remember(lookups[index], leaves[index]);
            }
        }
        count = 0;
        known.current = lookups[0];
        return leaves;
    }
}
