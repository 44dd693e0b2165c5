package offbox.load.perf;

import java.util.Arrays;
import java.util.List;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.unwind.Site;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

/**
 * Turns raw stacks into named ones, with a node for each inlined frame. Ids are given in the order of asking, so they do not
 * depend on which thread unwound what.
 */
final class StackExpansion {
    private static final int NOT_YET = -2;

    private final StackTree tree;
    private final List<Site> sites;
    private final SiteNames names;
    private final StackTable.Builder table;
    private final int[] stackOfNode;
    /** For each location, the ids at which its frames end and, in the lower half, begin. The outermost comes first. */
    private final long[] framesOfLocation;

    /** Keeps the compiler from dropping reads that are only there to fill the cache. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    private int[] pending = new int[256];

    StackExpansion(StackTree tree, List<Site> sites, SiteNames names, StackTable.Builder table) {
        this.table = table;
        this.tree = tree;
        this.sites = sites;
        this.names = names;
        stackOfNode = new int[tree.size()];
        Arrays.fill(stackOfNode, NOT_YET);
        framesOfLocation = new long[Location.limit(sites.size())];
    }

    /** Fills in the stacks of some leaves. They should be so few that all that they need fits the cache. */
    void expand(int[] leaves, int from, int to, int[] stacks) {
        fetch(leaves, from, to);
        for (int row = from; row < to; row++) {
            int leaf = leaves[row];
            stacks[row] = leaf == StackTree.NONE
                    ? StackTable.NONE
                    : stackOfNode[leaf] == NOT_YET ? add(leaf) : stackOfNode[leaf];
        }
    }

    /** Without a branch that depends on them, the cache misses of many rows overlap. */
    private void fetch(int[] leaves, int from, int to) {
        int sum = 0;
        for (int row = from; row < to && stackOfNode.length > StackTree.FITS_THE_CACHE; row++) {
            int leaf = Math.max(0, leaves[row]);
            sum += stackOfNode[leaf]
                    + stackOfNode[Math.max(0, tree.parent(leaf))]
                    + (int) framesOfLocation[tree.location(leaf)];
        }
        fetched += sum;
    }

    private int add(int leaf) {
        int count = 0;
        int node = leaf;
        for (; node != StackTree.NONE && stackOfNode[node] == NOT_YET; node = tree.parent(node)) {
            if (count == pending.length) {
                pending = Arrays.copyOf(pending, 2 * count);
            }
            pending[count++] = node;
        }
        int stack = node == StackTree.NONE ? StackTable.NONE : stackOfNode[node];
        while (count > 0) {
            node = pending[--count];
            int location = tree.location(node);
            if (names.mayHaveEntrance(Location.site(location))) {
                stack = withEntrance(stack, node);
            }
            long frames = framesOfLocation[location] != 0 ? framesOfLocation[location] : addFrames(location);
            for (int frame = (int) frames; frame < (int) (frames >>> Integer.SIZE); frame++) {
                stack = table.addStack(stack, frame);
            }
            stackOfNode[node] = stack;
        }
        return stack;
    }

    private int withEntrance(int stack, int node) {
        int callee = tree.location(node);
        int caller = tree.parent(node) == StackTree.NONE ? Location.GAP : tree.location(tree.parent(node));
        SiteNames.Entrance entrance = Location.isMarker(caller) || Location.isMarker(callee) || Location.isVague(caller)
                ? null
                : names.entranceBetween(Location.site(caller), Location.site(callee));
        return entrance == null
                ? stack
                : table.addStack(
                        stack,
                        table.addFrame(new StackFrame(
                                table.function(entrance.function()), entrance.address(), false, true, null, 0)));
    }

    private long addFrames(int location) {
        int first = table.frameCount();
        if (Location.isMarker(location)) {
            table.addFrame(
                    StackFrame.of(table.function(location == Location.GAP ? Function.GAP : Function.INCOMPLETE)));
        } else {
            addCodeFrames(location);
        }
        framesOfLocation[location] = (long) table.frameCount() << Integer.SIZE | first;
        return framesOfLocation[location];
    }

    private void addCodeFrames(int location) {
        Site site = sites.get(Location.site(location));
        SiteNames.Named[] named = names.framesOf(site.id());
        boolean vague = Location.isVague(location);
        long address = vague ? site.functionStart() : site.address();
        for (int i = 0; i < (vague ? 1 : named.length); i++) {
            SiteNames.Named frame = named[named.length - 1 - i];
            table.addFrame(new StackFrame(
                    frame.functionIn(table),
                    address,
                    i > 0,
                    Location.isInferred(location) || names.isInferred(site.id()),
                    vague ? null : frame.file,
                    vague ? 0 : frame.line,
                    frame.symbol()));
        }
    }
}
