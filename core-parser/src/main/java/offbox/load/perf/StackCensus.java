package offbox.load.perf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.binaries.RecordedBinary;
import offbox.symbols.Impact;
import offbox.symbols.ResolvedBinary;
import offbox.unwind.CodeFile;
import offbox.unwind.Location;
import offbox.unwind.RawStack;
import offbox.unwind.Site;
import offbox.unwind.StackTree;

/** How many samples pass through each node and binary of the raw stacks, and where their unwinding stopped. */
final class StackCensus {
    private static final class Tally {
        long through;
        long stopped;
        long withoutFramePointer;
    }

    /** A binary, and a number of stacks that it is to blame for. */
    record Blame(ResolvedBinary binary, long stacks) {}

    private final StackTree tree;
    private final List<Site> sites;
    private int[] totals = {};
    private int[] withoutRule = {};
    private final Map<RecordedBinary, Tally> tallies = new HashMap<>();
    private long samples;
    private long chainsAtLimit;
    private long onSignalStacks;
    private long unmapped;

    StackCensus(StackTree tree, List<Site> sites) {
        this.tree = tree;
        this.sites = sites;
    }

    /** Counts the stacks of the rows in {@code order}. {@code walked} says that the kernel followed frame pointers. */
    void count(int[] order, int[] stacks, SampleRows rows, boolean walked) {
        totals = new int[tree.size()];
        withoutRule = new int[tree.size()];
        for (int row : order) {
            if (stacks[row] != StackTree.NONE) {
                samples++;
                totals[stacks[row]]++;
                withoutRule[stacks[row]] += rows.endsWith(row, RawStack.End.NO_RULE) ? 1 : 0;
                onSignalStacks += rows.endsWith(row, RawStack.End.OTHER_STACK) ? 1 : 0;
            }
        }
        for (int node = totals.length - 1; node >= 0; node--) {
            int parent = tree.parent(node);
            if (parent != StackTree.NONE) {
                totals[parent] += totals[node];
                withoutRule[parent] += withoutRule[node];
            }
        }
        tallyBinaries(walked);
        countUnmapped();
    }

    private void countUnmapped() {
        boolean[] counted = new boolean[totals.length];
        for (int node = 0; node < totals.length; node++) {
            counted[node] = tree.parent(node) != StackTree.NONE && counted[tree.parent(node)];
            if (!counted[node]
                    && !Location.isMarker(tree.location(node))
                    && !siteOf(node).file().isMapped()) {
                counted[node] = true;
                unmapped += totals[node];
            }
        }
    }

    private void tallyBinaries(boolean walked) {
        // For each node, the nearest one at or above it with which a binary first appears in its stack.
        int[] lastNewcomer = new int[totals.length];
        CodeFile[] files = new CodeFile[totals.length];
        for (int node = 0; node < totals.length; node++) {
            int parent = tree.parent(node);
            lastNewcomer[node] = parent == StackTree.NONE ? StackTree.NONE : lastNewcomer[parent];
            files[node] = siteOf(node).file();
            if (totals[node] == 0
                    || (parent != StackTree.NONE && files[parent] == files[node])
                    || !files[node].isMapped()) {
                continue;
            }
            int earlier = lastNewcomer[node];
            while (earlier != StackTree.NONE && files[earlier] != files[node]) {
                earlier = tree.parent(earlier) == StackTree.NONE ? StackTree.NONE : lastNewcomer[tree.parent(earlier)];
            }
            if (earlier == StackTree.NONE) {
                lastNewcomer[node] = node;
                countNewcomer(node, files[node], walked);
            }
        }
        if (walked) {
            blameFramePointers();
        }
    }

    private void countNewcomer(int node, CodeFile file, boolean walked) {
        Tally tally = tallyOf(file.recorded());
        tally.through += totals[node];
        int parent = tree.parent(node);
        if (parent != StackTree.NONE && tree.location(parent) == Location.INCOMPLETE && !file.inKernel()) {
            tally.stopped += walked ? 0 : withoutRule[node];
            chainsAtLimit += walked ? totals[node] : 0;
        }
    }

    /** Chains rightly end in a C library's start code, which often has no frame pointer, so a root that calls is let off. */
    private void blameFramePointers() {
        boolean[] blamed = new boolean[totals.length];
        int[] own = totals.clone();
        for (int node = 0; node < totals.length; node++) {
            int parent = tree.parent(node);
            if (parent != StackTree.NONE) {
                blamed[node] = blamed[parent];
                own[parent] -= totals[node];
            }
            if (totals[node] > 0
                    && parent != StackTree.NONE
                    && !blamed[node]
                    && siteOf(node).lacksFramePointer()) {
                blamed[node] = true;
                tallyOf(siteOf(node).file().recorded()).withoutFramePointer += totals[node];
            }
        }
        for (int node = 0; node < totals.length; node++) {
            if (tree.parent(node) == StackTree.NONE
                    && own[node] > 0
                    && siteOf(node).lacksFramePointer()) {
                tallyOf(siteOf(node).file().recorded()).withoutFramePointer += own[node];
            }
        }
    }

    private Site siteOf(int node) {
        return sites.get(Location.site(tree.location(node)));
    }

    private Tally tallyOf(RecordedBinary binary) {
        return tallies.computeIfAbsent(binary, key -> new Tally());
    }

    long samples() {
        return samples;
    }

    long onSignalStacks() {
        return onSignalStacks;
    }

    /** How many stacks pass through code that no mapping covers. */
    long unmapped() {
        return unmapped;
    }

    long chainsAtLimit() {
        return chainsAtLimit;
    }

    List<Impact> impacts(List<ResolvedBinary> binaries) {
        List<Impact> impacts = new ArrayList<>();
        for (ResolvedBinary binary : binaries) {
            Tally tally = tallyOf(binary.recorded());
            impacts.add(new Impact(binary, (double) tally.through / samples, (double) tally.stopped / samples));
        }
        return impacts;
    }

    /** The binaries that were found and still stopped the unwinder, or misled the kernel's walk; the worst first. */
    List<Blame> blames(List<ResolvedBinary> binaries) {
        List<Blame> blames = new ArrayList<>();
        for (ResolvedBinary binary : binaries) {
            Tally tally = tallyOf(binary.recorded());
            if (binary.status().usable() && tally.stopped + tally.withoutFramePointer > 0) {
                blames.add(new Blame(binary, tally.stopped + tally.withoutFramePointer));
            }
        }
        blames.sort((a, b) -> Long.compare(b.stacks(), a.stacks()));
        return blames;
    }
}
