package offbox.analysis.diff;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.pairing.BinaryPair;
import offbox.analysis.diff.stats.RunCounts;
import offbox.analysis.diff.stats.Summable;
import offbox.analysis.diff.stats.Tally;
import offbox.analysis.diff.stats.Timing;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.binaries.Binary;
import offbox.profile.Profile;
import offbox.profile.RecordingInfo;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;

/** The call paths of both sides. It sums what is known of them by function and by subtree. */
final class MergedTree {
    private final PathCosts before;
    private final PathCosts after;
    private final TopDownTree shape;
    private final List<BinaryPair> binaries;

    /** The nodes that have rows on either side, in depth-first order. */
    private final int[] nodes;

    /** The functions that have a frame of their own in those nodes. */
    private final int[] functions;

    private final int[] placeOfFunction;

    MergedTree(PathCosts before, PathCosts after, List<BinaryPair> binaries) {
        this.binaries = binaries;
        this.before = before;
        this.after = after;
        shape = before.tree();
        int[] found = new int[shape.size()];
        int count = 1;
        BitSet called = new BitSet();
        for (int node = 1; node < found.length; ) {
            if (!hasRows(node)) {
                node = shape.subtreeEnd(node);
                continue;
            }
            if (isCall(node)) {
                called.set(shape.function(node));
            }
            found[count++] = node++;
        }
        nodes = Arrays.copyOf(found, count);
        functions = new int[called.cardinality()];
        placeOfFunction = new int[shape.functions().size()];
        for (int function = called.nextSetBit(0), place = 0;
                function >= 0;
                function = called.nextSetBit(function + 1)) {
            placeOfFunction[function] = place;
            functions[place++] = function;
        }
    }

    /** A tree without weights, of stacks whose functions lie in these binaries. */
    static TopDownTree shapeOf(StackTable stacks, List<BinaryPair> pairs, Shape shape, Measure measure) {
        List<Binary> binaries = new ArrayList<>();
        pairs.forEach(pair -> binaries.add(pair.shown()));
        Profile profile = new Profile.Builder(RecordingInfo.UNKNOWN, stacks, new SampleTable.Builder(0).build())
                .binaries(binaries)
                .build();
        return new Analyzer(profile).weightless(shape, measure);
    }

    /** The same rows, with each stack read from its leaf to its root. */
    MergedTree reversed() {
        StackTable.Builder stacks = new StackTable.Builder();
        int[] moved = new int[shape.size()];
        Arrays.fill(moved, StackTable.NONE);
        for (int node : nodes) {
            for (int at = endsRows(node) ? node : CallTree.ROOT; at != CallTree.ROOT; at = shape.parent(at)) {
                int function = stacks.function(shape.functions().get(shape.function(at)));
                moved[node] = stacks.stack(moved[node], new StackFrame(function, 0, shape.inlined(at), false, null, 0));
            }
        }
        TopDownTree reversed = shapeOf(stacks.build(), binaries, Shape.DEFAULT, shape.measure());
        for (int node = 0; node < moved.length; node++) {
            moved[node] = endsRows(node) ? reversed.nodeOfStack(moved[node]) : CallTree.NONE;
        }
        return new MergedTree(new PathCosts(before, reversed, moved), new PathCosts(after, reversed, moved), binaries);
    }

    TopDownTree of(Side side) {
        return costs(side).tree();
    }

    PathCosts costs(Side side) {
        return side.of(before, after);
    }

    /** For what is the same on both sides: everything but the weights. */
    TopDownTree shape() {
        return shape;
    }

    int[] nodes() {
        return nodes;
    }

    int[] functions() {
        return functions;
    }

    int placeOf(int function) {
        return placeOfFunction[function];
    }

    boolean hasRows(int node) {
        return before.tree().totalCount(node) > 0 || after.tree().totalCount(node) > 0;
    }

    /** Whether the node is a frame of a function's own: not inlined, and no marker of missing frames. */
    boolean isCall(int node) {
        int function = shape.function(node);
        return function != FunctionTable.NONE
                && !shape.inlined(node)
                && !shape.functions().isHole(function);
    }

    Tally samplesIn(int node) {
        Tally tally = new Tally();
        before.addSamplesTo(tally, node);
        after.addSamplesTo(tally, node);
        return tally;
    }

    Timing timingIn(int node) {
        Timing timing = Timing.ofCalls(before.durations(node, node + 1), after.durations(node, node + 1));
        timing.add(Timing.ofSamples(samplesIn(node)));
        return timing;
    }

    /** The samples, calls and waits that end in a node. */
    Tally costsIn(int node) {
        Tally tally = samplesIn(node);
        before.addTimedTo(tally, node);
        after.addTimedTo(tally, node);
        return tally;
    }

    RunCounts runCounts() {
        return new RunCounts(before.runs().size(), after.runs().size());
    }

    /** A node's total in each run. */
    double[] totalByRun(int node) {
        double[] totals = new double[runCounts().all()];
        Arrays.setAll(totals, run -> (double) run(run).between(node, shape.subtreeEnd(node)));
        return totals;
    }

    /** For each of {@link #functions()}, its own cost in each run. */
    List<double[]> ownByFunctionAndRun() {
        int[] owners = owners();
        int runs = runCounts().all();
        List<double[]> costs = zeros(functions.length, () -> new double[runs]);
        for (int run = 0; run < runs; run++) {
            long[] own = run(run).gathered(owners, functions.length);
            for (int place = 0; place < own.length; place++) {
                costs.get(place)[run] = (double) own[place];
            }
        }
        return costs;
    }

    /** By a function's id, the part of its own cost that lies in what was inlined into it. */
    long[] inlinedByFunction(Side side) {
        int[] owners = owners();
        long[] costs = new long[shape.functions().size()];
        for (int node : nodes) {
            if (owners[node] >= 0 && shape.inlined(node)) {
                costs[functions[owners[node]]] += of(side).self(node);
            }
        }
        return costs;
    }

    /** By node, the place of the function whose own cost it has, or -1. */
    private int[] owners() {
        int[] owners = new int[shape.size()];
        for (int node : nodes) {
            owners[node] = node == CallTree.ROOT
                    ? -1
                    : isCall(node) ? placeOf(shape.function(node)) : owners[shape.parent(node)];
        }
        return owners;
    }

    /** For each of {@link #functions()}, its total in each run. */
    List<double[]> totalByFunctionAndRun() {
        int runs = runCounts().all();
        List<double[]> costs = zeros(functions.length, () -> new double[runs]);
        for (int place : outermostCalls()) {
            double[] sums = costs.get(placeOf(shape.function(nodes[place])));
            double[] totals = totalByRun(nodes[place]);
            Arrays.setAll(sums, run -> sums[run] + totals[run]);
        }
        return costs;
    }

    private RunSums run(int run) {
        return run < before.runs().size()
                ? before.runs().get(run)
                : after.runs().get(run - before.runs().size());
    }

    /** For each of {@link #functions()}, what ends in it or in what was inlined into it. */
    <T extends Summable<T>> List<T> ownByFunction(IntFunction<T> self, Supplier<T> zero) {
        List<T> sums = zeros(functions.length, zero);
        for (int node : nodes) {
            if (endsRows(node)) {
                int owner = node;
                while (owner != CallTree.ROOT && !isCall(owner)) {
                    owner = shape.parent(owner);
                }
                if (owner != CallTree.ROOT) {
                    sums.get(placeOf(shape.function(owner))).add(self.apply(node));
                }
            }
        }
        return sums;
    }

    /** For each of {@link #nodes()}, the sum over its subtree. */
    <T extends Summable<T>> List<T> totalByNode(IntFunction<T> self) {
        List<T> sums = new ArrayList<>(nodes.length);
        int[] placeOfNode = new int[shape.size()];
        for (int node : nodes) {
            placeOfNode[node] = sums.size();
            sums.add(self.apply(node));
        }
        for (int place = nodes.length - 1; place > 0; place--) {
            sums.get(placeOfNode[shape.parent(nodes[place])]).add(sums.get(place));
        }
        return sums;
    }

    /** For each of {@link #functions()}, the sum over the paths through it, each counted once. */
    <T extends Summable<T>> List<T> totalByFunction(List<T> totalByNode, Supplier<T> zero) {
        List<T> sums = zeros(functions.length, zero);
        for (int place : outermostCalls()) {
            sums.get(placeOf(shape.function(nodes[place]))).add(totalByNode.get(place));
        }
        return sums;
    }

    /** The places in {@link #nodes()} of the calls that lie under no call of the same function. */
    private int[] outermostCalls() {
        IntArrayList places = new IntArrayList();
        int[] countedUpTo = new int[functions.length];
        for (int place = 1; place < nodes.length; place++) {
            int node = nodes[place];
            if (isCall(node) && node >= countedUpTo[placeOf(shape.function(node))]) {
                countedUpTo[placeOf(shape.function(node))] = shape.subtreeEnd(node);
                places.add(place);
            }
        }
        return places.toIntArray();
    }

    boolean endsRows(int node) {
        return before.tree().selfCount(node) > 0 || after.tree().selfCount(node) > 0;
    }

    private static <T> List<T> zeros(int count, Supplier<T> zero) {
        List<T> sums = new ArrayList<>(count);
        for (int made = 0; made < count; made++) {
            sums.add(zero.get());
        }
        return sums;
    }
}
