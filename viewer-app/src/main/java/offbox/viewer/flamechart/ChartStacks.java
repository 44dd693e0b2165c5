package offbox.viewer.flamechart;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import offbox.analysis.ActivitySamples;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.IntervalTable;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/** The stacks of the chart under one shape: their tree, and how many lines each thread needs. */
final class ChartStacks {
    /** A thread shows as many lines as this share of its rows needs, until it is unfolded. */
    private static final double USUAL_SHARE = 0.99;

    private static final int PROBES = 1000;

    /** @param activity null if there are only calls and waits */
    record Key(Analyzer analyzer, @Nullable Measure activity, Shape shape) {}

    final Key key;
    final Profile profile;
    final List<ThreadRows> threads;
    final TopDownTree tree;
    private final int[] depths;
    private final int[] deepestOfEntry;

    /** Takes the threads from {@code earlier} if they still serve. */
    ChartStacks(Key key, @Nullable ChartStacks earlier) {
        this.key = key;
        profile = key.analyzer().profile();
        Measure activity = key.activity();
        threads = earlier != null
                        && earlier.key.analyzer().equals(key.analyzer())
                        && Objects.equals(earlier.key.activity(), activity)
                ? earlier.threads
                : ThreadRows.of(profile, activity);
        tree = key.analyzer().weightless(key.shape(), key.analyzer().measures().resolve(Query.DEFAULT));
        depths = new int[tree.size()];
        for (int node = 1; node < depths.length; node++) {
            depths[node] = depths[tree.parent(node)] + 1;
        }
        int[] depthOfStack = new int[profile.stacks().size() + 1];
        Arrays.setAll(depthOfStack, place -> depth(node(place - 1)));
        deepestOfEntry = new int[profile.threads().size()];
        SampleTable samples = profile.samples();
        for (int row = 0; row < samples.size(); row++) {
            if (activity != null && activity.sums(samples.event(row))) {
                deepen(samples.thread(row), depthOfStack[samples.stack(row) + 1]);
            }
        }
        for (IntervalTable table : profile.intervals()) {
            for (int row = 0; row < table.size(); row++) {
                deepen(table.thread(row), depthOfStack[table.stack(row) + 1]);
            }
        }
    }

    private void deepen(int entry, int depth) {
        deepestOfEntry[entry] = Math.max(deepestOfEntry[entry], depth);
    }

    /** The root for a stack that a transform dropped. */
    int node(int stack) {
        return stack == StackTable.NONE ? CallTree.ROOT : Math.max(CallTree.ROOT, tree.nodeOfStack(stack));
    }

    int depth(int node) {
        return depths[node];
    }

    /** The deepest frame that two stacks share, short of the kernel and of the leaf that names a call or a wait. */
    int sharedCode(int one, int other) {
        int node = one;
        int rival = other;
        while (node != rival) {
            if (depths[node] >= depths[rival]) {
                node = tree.parent(node);
            } else {
                rival = tree.parent(rival);
            }
        }
        while (node != CallTree.ROOT && (namesInterval(node) || tree.functions().inKernel(tree.function(node)))) {
            node = tree.parent(node);
        }
        return node;
    }

    boolean namesInterval(int node) {
        return tree.functions().get(tree.function(node)).namesInterval();
    }

    int deepest(ThreadRows thread) {
        return thread.entries
                .intStream()
                .map(entry -> deepestOfEntry[entry])
                .max()
                .orElse(0);
    }

    /** One rare, deep stack should not leave a screenful of empty lines. */
    int usualDepth(ThreadRows thread) {
        int usual = usualDepth(thread.samples, profile.samples()::stack);
        for (ThreadRows.Lane lane : thread.lanes) {
            usual = Math.max(usual, usualDepth(lane.rows(), lane.table()::stack));
        }
        return usual;
    }

    private int usualDepth(IntArrayList rows, IntUnaryOperator stackOfRow) {
        int[] probed = new int[Math.min(PROBES, rows.size())];
        Arrays.setAll(
                probed,
                at -> depth(node(stackOfRow.applyAsInt(rows.getInt((int) ((long) at * rows.size() / probed.length))))));
        Arrays.sort(probed);
        return probed.length == 0 ? 0 : probed[(int) (probed.length * USUAL_SHARE)];
    }

    /** How long a sample stands for; 0 for an event that is only a moment. */
    long sampleNanos(ThreadRows thread) {
        Measure activity = key.activity();
        if (activity == null || !ActivitySamples.isSampled(profile.events().get(activity.event()))) {
            return 0;
        }
        long stated = ActivitySamples.interval(profile, activity);
        if (stated > 0 || thread.samples.size() < 2) {
            return stated;
        }
        long[] gaps = new long[Math.min(PROBES, thread.samples.size() - 1)];
        Arrays.setAll(
                gaps,
                at -> profile.samples().time(thread.samples.getInt(at + 1))
                        - profile.samples().time(thread.samples.getInt(at)));
        Arrays.sort(gaps);
        return gaps[gaps.length / 2];
    }
}
