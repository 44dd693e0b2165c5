package offbox.unwind;

import offbox.tasks.HashCache;
import offbox.unwind.tree.StackTree;

/** A tree of stacks, and what is known of the chains that led to them. Threads that share it hold its lock to use the tree. */
public final class StackStore {
    private static final int FIRST_ENTRIES = 1 << 12;
    private static final int MOST_TAILS = 1 << 20;
    private static final int MOST_STEPS = 1 << 18;

    /** An entry takes 16 bytes, and the tails of all stores may take a sixteenth of the heap. */
    private static final int HEAP_PER_ENTRY = 256;

    public final StackTree tree = new StackTree();

    /** See {@link KnownChains}. */
    final HashCache tails;

    final HashCache steps;

    /** One of so many. */
    public StackStore(int stores) {
        long affordable = Long.highestOneBit(Runtime.getRuntime().maxMemory() / HEAP_PER_ENTRY / stores);
        tails = new HashCache(FIRST_ENTRIES, (int) Math.min(MOST_TAILS, affordable));
        steps = new HashCache(FIRST_ENTRIES, (int) Math.min(MOST_STEPS, affordable / 2));
    }
}
