package offbox.analysis.diff;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.diff.stats.Tally;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Side;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.tasks.Cancellation;

/** One side's rows, gathered in the nodes of the merged tree in which they end. */
final class PathCosts {
    /** Folded stacks whose costs are all multiples of at least this hold summed periods, not counts. */
    private static final long LEAST_PERIOD = 10_000;

    /** Fewer lines than this may share such a divisor by design. */
    private static final int ENOUGH_LINES = 10;

    private final Side side;
    private final TopDownTree tree;
    private final long[] sampledCosts;
    private final double[] squares;
    private long samples;

    /** The durations of calls and waits, by node and then by length; a node's start at {@link #firstDuration}. */
    private final long[] durations;

    private final int[] firstDuration;

    /** @param userOnly leave out samples in the kernel, as the other side could not take any */
    PathCosts(Side side, SelectedRows rows, StackPairing pairing, TopDownTree shape, boolean userOnly) {
        this.side = side;
        Profile profile = rows.profile();
        long[] selfs = new long[shape.size()];
        int[] counts = new int[shape.size()];
        sampledCosts = new long[shape.size()];
        squares = new double[shape.size()];
        firstDuration = new int[shape.size() + 1];
        CostKind cost = rows.measure().cost();
        long foldedPeriod = profile.isSummed() ? foldedPeriod(rows) : 0;
        int[] timedNodes = new int[cost.ofIntervals() ? rows.size() : 0];
        Arrays.fill(timedNodes, CallTree.NONE);
        for (int row = 0; row < rows.size(); row++) {
            Cancellation.checkAt(row);
            int stack = rows.stack(row);
            long weight = rows.weight(row);
            int node = shape.nodeOfStack(stack == StackTable.NONE ? stack : pairing.mergedStack(side, stack));
            if (node == CallTree.NONE
                    || weight <= 0
                    || (userOnly && rows.isSample(row) && endsInKernel(profile, stack))) {
                continue;
            }
            selfs[node] += weight;
            counts[node]++;
            if (cost.hasDurations() && !rows.isSample(row)) {
                timedNodes[row] = node;
                firstDuration[node + 1]++;
            } else {
                long period = foldedPeriod > 0 ? foldedPeriod : weight;
                sampledCosts[node] += weight;
                squares[node] += (double) weight * period;
                samples += weight / period;
            }
        }
        tree = shape.reweighted(rows.measure(), selfs, counts);
        durations = sortedByNode(rows::weight, timedNodes);
    }

    /** The same rows in another tree, to which {@code moved} leads from each node in which rows end. */
    PathCosts(PathCosts old, TopDownTree shape, int[] moved) {
        side = old.side;
        samples = old.samples;
        long[] selfs = new long[shape.size()];
        int[] counts = new int[shape.size()];
        sampledCosts = new long[shape.size()];
        squares = new double[shape.size()];
        firstDuration = new int[shape.size() + 1];
        int[] timedNodes = new int[old.durations.length];
        for (int from = 0; from < moved.length; from++) {
            int node = moved[from];
            if (node != CallTree.NONE) {
                selfs[node] += old.tree.self(from);
                counts[node] += old.tree.selfCount(from);
                sampledCosts[node] += old.sampledCosts[from];
                squares[node] += old.squares[from];
                firstDuration[node + 1] += old.firstDuration[from + 1] - old.firstDuration[from];
                Arrays.fill(timedNodes, old.firstDuration[from], old.firstDuration[from + 1], node);
            }
        }
        tree = shape.reweighted(old.tree.measure(), selfs, counts);
        durations = sortedByNode(row -> old.durations[row], timedNodes);
    }

    TopDownTree tree() {
        return tree;
    }

    long samples() {
        return samples;
    }

    void addSamplesTo(Tally tally, int node) {
        tally.add(side, sampledCosts[node], squares[node]);
    }

    /** Those of the nodes from {@code from} up to {@code to}; sorted if that is one node. */
    long[] durations(int from, int to) {
        return Arrays.copyOfRange(durations, firstDuration[from], firstDuration[to]);
    }

    private long[] sortedByNode(IntToLongFunction duration, int[] timedNodes) {
        int nodes = firstDuration.length - 1;
        for (int node = 0; node < nodes; node++) {
            firstDuration[node + 1] += firstDuration[node];
        }
        long[] sorted = new long[firstDuration[nodes]];
        int[] next = firstDuration.clone();
        for (int row = 0; row < timedNodes.length; row++) {
            if (timedNodes[row] != CallTree.NONE) {
                sorted[next[timedNodes[row]]++] = duration.applyAsLong(row);
            }
        }
        for (int node = 0; node < nodes && sorted.length > 0; node++) {
            Arrays.sort(sorted, firstDuration[node], firstDuration[node + 1]);
        }
        return sorted;
    }

    private static long foldedPeriod(SelectedRows rows) {
        long divisor = 0;
        for (int row = 0; row < rows.size(); row++) {
            for (long other = rows.weight(row); other > 0; ) {
                long remainder = divisor % other;
                divisor = other;
                other = remainder;
            }
        }
        return divisor >= LEAST_PERIOD && rows.size() >= ENOUGH_LINES ? divisor : 1;
    }

    private static boolean endsInKernel(Profile profile, int stack) {
        int binary = stack == StackTable.NONE
                ? Function.NO_BINARY
                : profile.stacks().function(stack).binary();
        return binary != Function.NO_BINARY && profile.binaries().get(binary).inKernel();
    }
}
