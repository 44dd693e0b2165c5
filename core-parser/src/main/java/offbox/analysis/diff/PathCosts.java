package offbox.analysis.diff;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.diff.runs.SideRows;
import offbox.analysis.diff.stats.Tally;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;

/** One side's rows, gathered in the nodes of the merged tree in which they end. Sums are over all its runs. */
final class PathCosts {
    private final Side side;
    private final TopDownTree tree;
    private final List<RunSums> runs = new ArrayList<>();
    private final long[] sampledCosts;
    private final double[] squares;
    /** Like the next, empty if the cost has no durations. */
    private final long[] timedCosts;

    private final double[] timedSquares;
    private final int[] counts;
    private long rowCount;
    /** The durations of calls and waits, by node and then by length; a node's start at {@link #firstDuration}. */
    private final long[] durations;

    private final int[] firstDuration;

    /**
     * @param userOnly leave out samples in the kernel, as the other side could not take any
     * @param unit the largest {@link Counting#unit} of all runs, to which each is brought
     */
    PathCosts(Side side, SideRows rows, StackPairing pairing, TopDownTree shape, boolean userOnly, long unit) {
        this.side = side;
        sampledCosts = new long[shape.size()];
        squares = new double[shape.size()];
        timedCosts = new long[rows.measure().cost().hasDurations() ? shape.size() : 0];
        timedSquares = new double[timedCosts.length];
        counts = new int[shape.size()];
        firstDuration = new int[shape.size() + 1];
        IntArrayList timedNodes = new IntArrayList();
        LongArrayList lengths = new LongArrayList();
        for (int run = 0; run < rows.runs(); run++) {
            long[] selfs = new long[shape.size()];
            long multiplier = unit / rows.counting(run).unit();
            rows.pour(run, new SideRows.Sink() {
                @Override
                public void addSamples(int stack, long cost, double squared, long count) {
                    int node = nodeOf(stack);
                    if (node != CallTree.NONE && !(userOnly && endsInKernel(rows.profile(), stack))) {
                        sampledCosts[node] += cost * multiplier;
                        squares[node] += squared * multiplier * multiplier;
                        add(node, cost * multiplier, count);
                    }
                }

                @Override
                public void addTimed(int stack, long cost, double squared, long count) {
                    int node = nodeOf(stack);
                    if (node != CallTree.NONE) {
                        timedCosts[node] += cost;
                        timedSquares[node] += squared;
                        add(node, cost, count);
                    }
                }

                @Override
                public void addDuration(int stack, long nanos) {
                    if (nodeOf(stack) != CallTree.NONE) {
                        timedNodes.add(nodeOf(stack));
                        lengths.add(nanos);
                    }
                }

                private void add(int node, long cost, long count) {
                    selfs[node] += cost;
                    counts[node]++;
                    rowCount += count;
                }

                private int nodeOf(int stack) {
                    return shape.nodeOfStack(stack == StackTable.NONE ? stack : pairing.mergedStack(side, stack));
                }
            });
            runs.add(new RunSums(selfs));
        }
        tree = shape.reweighted(rows.measure(), means(), counts);
        durations = sortedByNode(lengths.elements(), timedNodes.toIntArray());
    }

    /** The same rows in another tree, to which {@code moved} leads from each node in which rows end. */
    PathCosts(PathCosts old, TopDownTree shape, int[] moved) {
        side = old.side;
        rowCount = old.rowCount;
        sampledCosts = new long[shape.size()];
        squares = new double[shape.size()];
        timedCosts = new long[old.timedCosts.length > 0 ? shape.size() : 0];
        timedSquares = new double[timedCosts.length];
        counts = new int[shape.size()];
        firstDuration = new int[shape.size() + 1];
        int[] timedNodes = new int[old.durations.length];
        for (int from = 0; from < moved.length; from++) {
            int node = moved[from];
            if (node != CallTree.NONE) {
                counts[node] += old.counts[from];
                sampledCosts[node] += old.sampledCosts[from];
                squares[node] += old.squares[from];
                if (timedCosts.length > 0) {
                    timedCosts[node] += old.timedCosts[from];
                    timedSquares[node] += old.timedSquares[from];
                }
                Arrays.fill(timedNodes, old.firstDuration[from], old.firstDuration[from + 1], node);
            }
        }
        old.runs.forEach(run -> runs.add(new RunSums(run.gathered(moved, shape.size()))));
        tree = shape.reweighted(old.tree.measure(), means(), counts);
        durations = sortedByNode(old.durations, timedNodes);
    }

    /** Its weights are means over the runs. */
    TopDownTree tree() {
        return tree;
    }

    List<RunSums> runs() {
        return runs;
    }

    /** How many samples, calls or waits all runs have. */
    long rowCount() {
        return rowCount;
    }

    void addSamplesTo(Tally tally, int node) {
        tally.add(side, sampledCosts[node], squares[node]);
    }

    void addTimedTo(Tally tally, int node) {
        if (timedCosts.length > 0) {
            tally.addTimed(side, timedCosts[node], timedSquares[node]);
        }
    }

    /** Those of the nodes from {@code from} up to {@code to}; sorted if that is one node. */
    long[] durations(int from, int to) {
        return Arrays.copyOfRange(durations, firstDuration[from], firstDuration[to]);
    }

    /** What is rounded off one node goes to the next, so that every subtree's total is right to within 1. */
    private long[] means() {
        long[] means = new long[counts.length];
        long carried = runs.size() / 2;
        for (int node = 0; node < means.length; node++) {
            carried += sampledCosts[node] + (timedCosts.length > 0 ? timedCosts[node] : 0);
            means[node] = carried / runs.size();
            carried %= runs.size();
        }
        return means;
    }

    private long[] sortedByNode(long[] lengths, int[] timedNodes) {
        int nodes = firstDuration.length - 1;
        for (int node : timedNodes) {
            firstDuration[node + 1]++;
        }
        for (int node = 0; node < nodes; node++) {
            firstDuration[node + 1] += firstDuration[node];
        }
        long[] sorted = new long[timedNodes.length];
        int[] next = firstDuration.clone();
        for (int row = 0; row < timedNodes.length; row++) {
            sorted[next[timedNodes[row]]++] = lengths[row];
        }
        for (int node = 0; node < nodes && sorted.length > 0; node++) {
            Arrays.sort(sorted, firstDuration[node], firstDuration[node + 1]);
        }
        return sorted;
    }

    private static boolean endsInKernel(Profile profile, int stack) {
        int binary = stack == StackTable.NONE
                ? Function.NO_BINARY
                : profile.stacks().function(stack).binary();
        return binary != Function.NO_BINARY && profile.binaries().get(binary).inKernel();
    }
}
