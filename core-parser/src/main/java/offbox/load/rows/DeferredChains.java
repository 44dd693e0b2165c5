package offbox.load.rows;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.IntUnaryOperator;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

/** Joins samples to the user stacks that the kernel recorded later, when their thread returned to user mode. */
public final class DeferredChains {
    private final IntArrayList sampleRows = new IntArrayList();
    private final LongArrayList sampleCookies = new LongArrayList();
    private final IntArrayList partThreads = new IntArrayList();
    private final LongArrayList partCookies = new LongArrayList();
    private final IntArrayList partStacks = new IntArrayList();

    public void addSample(int row, long cookie) {
        sampleRows.add(row);
        sampleCookies.add(cookie);
    }

    public void addUserPart(int tid, long cookie, int stack) {
        partThreads.add(tid);
        partCookies.add(cookie);
        partStacks.add(stack);
    }

    public void moveTo(DeferredChains all, IntUnaryOperator renumber) {
        for (int i = 0; i < sampleRows.size(); i++) {
            all.addSample(sampleRows.getInt(i), sampleCookies.getLong(i));
        }
        for (int i = 0; i < partThreads.size(); i++) {
            all.addUserPart(partThreads.getInt(i), partCookies.getLong(i), renumber.applyAsInt(partStacks.getInt(i)));
        }
        sampleRows.clear();
        sampleCookies.clear();
        partThreads.clear();
        partCookies.clear();
        partStacks.clear();
    }

    /** Completes the samples' entries in {@code stacks}. One whose user part never came keeps its kernel part. */
    public void join(SampleRows rows, int[] stacks, StackTree tree) {
        Int2ObjectOpenHashMap<Long2IntOpenHashMap> partsByThread = new Int2ObjectOpenHashMap<>();
        for (int i = 0; i < partThreads.size(); i++) {
            partsByThread
                    .computeIfAbsent(partThreads.getInt(i), tid -> new Long2IntOpenHashMap())
                    .put(partCookies.getLong(i), partStacks.getInt(i));
        }
        for (int i = 0; i < sampleRows.size(); i++) {
            int row = sampleRows.getInt(i);
            Long2IntOpenHashMap parts = partsByThread.get(rows.tids[row]);
            int user = parts == null ? StackTree.NONE : parts.getOrDefault(sampleCookies.getLong(i), StackTree.NONE);
            stacks[row] = tree.graft(user == StackTree.NONE ? tree.root(Location.INCOMPLETE) : user, stacks[row]);
        }
    }
}
