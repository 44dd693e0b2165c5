package offbox.load.perf;

import java.util.Arrays;
import java.util.List;
import offbox.profile.Function;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.unwind.Location;
import offbox.unwind.Site;
import offbox.unwind.StackTree;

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
    /** For each location, the ids of its frames from the outermost in. */
    private final int[][] framesOfLocation;

    private int[] pending = new int[256];

    StackExpansion(StackTree tree, List<Site> sites, SiteNames names) {
        table = new StackTable.Builder(tree.size() + tree.size() / 16);
        this.tree = tree;
        this.sites = sites;
        this.names = names;
        stackOfNode = new int[tree.size()];
        Arrays.fill(stackOfNode, NOT_YET);
        framesOfLocation = new int[Location.limit(sites.size())][];
    }

    int stackOf(int leaf) {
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
            stack = withEntrance(stack, node);
            for (int frame : framesOf(tree.location(node))) {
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

    private int[] framesOf(int location) {
        if (framesOfLocation[location] == null) {
            framesOfLocation[location] = Location.isMarker(location) ? markerFrame(location) : codeFrames(location);
        }
        return framesOfLocation[location];
    }

    private int[] markerFrame(int location) {
        return new int[] {
            table.addFrame(StackFrame.of(table.function(location == Location.GAP ? Function.GAP : Function.INCOMPLETE)))
        };
    }

    private int[] codeFrames(int location) {
        Site site = sites.get(Location.site(location));
        SiteNames.Named[] named = names.framesOf(site.id());
        boolean vague = Location.isVague(location);
        long address = vague ? site.functionStart() : site.address();
        int[] ids = new int[vague ? 1 : named.length];
        for (int i = 0; i < ids.length; i++) {
            SiteNames.Named frame = named[named.length - 1 - i];
            ids[i] = table.addFrame(new StackFrame(
                    table.function(frame.function()),
                    address,
                    i > 0,
                    Location.isInferred(location) || names.isInferred(site.id()),
                    vague ? null : frame.file(),
                    vague ? 0 : frame.line(),
                    frame.symbol()));
        }
        return ids;
    }

    StackTable build() {
        return table.build();
    }
}
