package offbox.unwind;

import offbox.unwind.tree.PathQueue;

/**
 * New chains that wait to be read together. Once the tables of stacks have outgrown the processor's cache, one chain
 * alone would wait for memory some six times in turn. For one thread.
 */
public final class PostponedChains {
    public static final int MOST = PathQueue.MOST_PATHS;

    private final StackReader reader;
    private final KnownChains known;
    private final TailFetcher fetcher;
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
        fetcher = new TailFetcher(reader.userSites);
        paths = new PathQueue(reader.tree);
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
    public void fetch() {
        fetcher.fetch(lookups, count, known.tails());
    }

    /** Reads a chain, whose sample must be the current one again. The stack holds until the next call. */
    public RawStack read(int index, long time) {
        known.current = lookups[index];
        reader.moveTo(time);
        RawStack stack = reader.read(time);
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
        int[] nodes = paths.flush();
        for (int index = 0; index < count; index++) {
            leaves[index] = queued[index] ? nodes[leaves[index]] : leaves[index];
            known.remember(lookups[index], leaves[index]);
        }
        count = 0;
        known.current = lookups[0];
        return leaves;
    }
}
