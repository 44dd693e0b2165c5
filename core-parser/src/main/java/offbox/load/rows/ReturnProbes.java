package offbox.load.rows;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import offbox.perfdata.EventList;
import offbox.profile.StackQuality;
import offbox.unwind.RawStack;
import offbox.unwind.Site;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

/**
 * While a function with a return probe runs, its return address is the kernel's, and unwinding ends there. The sample of
 * its entry probe was taken before the swap, at the same place of the stack, and tells the callers.
 */
public final class ReturnProbes {
    /** The most that the kernel's own code, and the instruction that it runs out of line, put on the stack. */
    private static final int TRAMPOLINE_FRAME = 24;

    private final SampleRows rows;
    private final int[] stacks;
    private final StackTree tree;
    private final List<Site> sites;
    /** For each thread, the row of the latest entry at each frame address. */
    private final Int2ObjectOpenHashMap<Long2IntOpenHashMap> entries = new Int2ObjectOpenHashMap<>();

    public ReturnProbes(SampleRows rows, int[] stacks, StackTree tree, List<Site> sites) {
        this.rows = rows;
        this.stacks = stacks;
        this.tree = tree;
        this.sites = sites;
    }

    /** Goes in time so that the entry of a nested function is whole before it serves. */
    public void restoreCallers(EventList events) {
        for (int row = 0; rows.mayEndWith(RawStack.End.RETURN_PROBE) && row < rows.size(); row++) {
            if (rows.endsWith(row, RawStack.End.RETURN_PROBE)) {
                restore(row);
            }
            if (rows.quality(row) != StackQuality.RECORDED
                    && events.attr(rows.events[row]).isTracepoint()
                    && isAtEntry(stacks[row])) {
                entries.computeIfAbsent(rows.tids[row], tid -> new Long2IntOpenHashMap())
                        .put(rows.rootAddresses[row] - tree.height(stacks[row]), row);
            }
        }
    }

    private boolean isAtEntry(int stack) {
        Site leaf = sites.get(Location.site(tree.location(stack)));
        return leaf.hasCode() && leaf.rule() != null && leaf.address() == leaf.functionStart();
    }

    private void restore(int row) {
        Long2IntOpenHashMap known = entries.get(rows.tids[row]);
        boolean inTrampoline = !hasUserFrames(stacks[row]);
        for (int above = inTrampoline ? TRAMPOLINE_FRAME : 0; known != null && above >= 0; above -= Integer.BYTES) {
            int entry = known.getOrDefault(rows.rootAddresses[row] + above, -1);
            if (entry >= 0) {
                stacks[row] = inTrampoline
                        ? tree.graft(stacks[entry], stacks[row])
                        : tree.replaceLeaf(stacks[entry], stacks[row]);
                rows.endLike(row, entry);
                return;
            }
        }
    }

    private boolean hasUserFrames(int stack) {
        for (int node = stack; node != StackTree.NONE; node = tree.parent(node)) {
            int location = tree.location(node);
            if (!Location.isMarker(location)
                    && !sites.get(Location.site(location)).file().inKernel()) {
                return true;
            }
        }
        return false;
    }
}
