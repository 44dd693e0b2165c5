package offbox.load.rows;

import java.util.IdentityHashMap;
import java.util.List;
import offbox.profile.StackQuality;
import offbox.unwind.CodeFile;
import offbox.unwind.CodeRole;
import offbox.unwind.RawStack;
import offbox.unwind.Site;
import offbox.unwind.tree.Location;
import offbox.unwind.tree.StackTree;

/**
 * Puts a gap above the compiled methods in the chains of a JVM that kept no frame pointers, as the kernel's walk skips
 * their callers. No single chain shows that. But only with frame pointers do compiled methods appear as each other's
 * callers, and only without them does a chain end in one.
 */
public final class JavaChains {
    /** The wrapper of a native method always has a frame, so a few leaves have a compiled caller in any case. */
    private static final double MOST_IN_WRAPPERS = 0.2;
    /** With frame pointers too, a stray chain now and then ends in a method. */
    private static final int STRAYS_FOR_EACH_PROOF = 10;

    private static final class Evidence {
        long leaves;
        long leavesWithCaller;
        long proofs;
        long strays;

        boolean keepsFramePointers() {
            return leavesWithCaller > MOST_IN_WRAPPERS * leaves
                    || (proofs > 0 && proofs * STRAYS_FOR_EACH_PROOF >= strays);
        }
    }

    private final StackTree tree;
    private final List<Site> sites;
    private final IdentityHashMap<CodeFile, Evidence> evidence = new IdentityHashMap<>();

    public JavaChains(StackTree tree, List<Site> sites) {
        this.tree = tree;
        this.sites = sites;
    }

    public void markSkippedCallers(SampleRows rows, int[] stacks) {
        long[] own = new long[tree.size()];
        for (int row = 0; row < rows.size(); row++) {
            if (isChain(rows, stacks, row)) {
                own[stacks[row]]++;
            }
        }
        weigh(own);
        if (evidence.values().stream().allMatch(Evidence::keepsFramePointers)) {
            return;
        }
        int[] mended = new int[own.length];
        boolean[] stray = new boolean[own.length];
        for (int node = 0; node < mended.length; node++) {
            int parent = tree.parent(node);
            Evidence of = isMethod(node) ? evidence.get(siteOf(node).file()) : null;
            boolean skips = of != null && !of.keepsFramePointers();
            if (parent == StackTree.NONE) {
                stray[node] = skips;
                mended[node] = skips ? tree.moved(node, tree.root(Location.INCOMPLETE)) : node;
            } else {
                stray[node] = stray[parent];
                boolean gap = skips && !isMethod(parent) && !Location.isMarker(tree.location(parent));
                mended[node] = tree.moved(node, gap ? tree.withGap(mended[parent]) : mended[parent]);
            }
        }
        for (int row = 0; row < rows.size(); row++) {
            if (isChain(rows, stacks, row)) {
                if (stray[stacks[row]]) {
                    rows.setOutcome(row, StackQuality.RECORDED, RawStack.End.NO_RULE);
                }
                stacks[row] = mended[stacks[row]];
            }
        }
    }

    private static boolean isChain(SampleRows rows, int[] stacks, int row) {
        return stacks[row] != StackTree.NONE && rows.quality(row) == StackQuality.RECORDED;
    }

    private void weigh(long[] own) {
        long[] totals = own.clone();
        for (int node = totals.length - 1; node >= 0; node--) {
            int parent = tree.parent(node);
            if (parent != StackTree.NONE) {
                totals[parent] += totals[node];
            }
            if (totals[node] > 0 && isMethod(node)) {
                Evidence of = evidence.computeIfAbsent(siteOf(node).file(), file -> new Evidence());
                of.leaves += own[node];
                of.leavesWithCaller += isMethod(parent) ? own[node] : 0;
                of.strays += parent == StackTree.NONE ? totals[node] : 0;
                of.proofs += isMethod(parent) && isMethod(tree.parent(parent)) ? totals[node] : 0;
            }
        }
    }

    private boolean isMethod(int node) {
        return node != StackTree.NONE
                && siteOf(node).file().isOfJvm()
                && siteOf(node).role() == CodeRole.JAVA_METHOD;
    }

    private Site siteOf(int node) {
        return sites.get(Location.site(tree.location(node)));
    }
}
