package offbox.analysis.diff;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.pairing.NamedStacks;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.diff.runs.Run;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Side;
import offbox.analysis.tree.TopDownTree;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Progress;
import offbox.profile.IntervalKind;
import offbox.profile.RecordingInfo;
import org.jspecify.annotations.Nullable;

/**
 * Compares two profiles, two parts of one, or two lists of runs. It pairs their stacks once, so that a new filter only
 * weighs and judges them anew. Its methods take time that grows with the profiles.
 */
public final class Comparer {
    private final BiFunction<Query, Query, Selections> selector;
    private List<Query> asked = List.of();
    private @Nullable Selections selected;
    private @Nullable Paired plain;
    private @Nullable Paired withoutHiddenInlining;

    private record Paired(BitSet dissolved, Shape shape, StackPairing stacks, TopDownTree tree) {}

    public Comparer(Analyzer before, Analyzer after) {
        selector = (beforeQuery, afterQuery) ->
                Selections.of(before.ableTo(beforeQuery), beforeQuery, after.ableTo(afterQuery), afterQuery);
    }

    /**
     * The runs are loaded one after another, and again for each new cost or filter.
     *
     * @param keepsDurations whether {@link Comparison#latencies} will be asked for
     */
    public Comparer(List<Run> before, List<Run> after, boolean keepsDurations, Progress progress) {
        selector = (beforeQuery, afterQuery) ->
                RunGathering.gather(before, beforeQuery, after, afterQuery, keepsDurations, progress);
    }

    /**
     * Each side has its own filters. The shape of the after side's query serves both, and goes by merged names.
     *
     * @throws offbox.diagnostics.InputException if the costs cannot be compared
     */
    public synchronized Comparison compare(Query beforeQuery, Query afterQuery, Normalization normalization) {
        Selections sides = select(
                Selections.forRows(beforeQuery, afterQuery.shape()),
                Selections.forRows(afterQuery, afterQuery.shape()));
        // Each kernel reaches its scheduler by paths of its own, which would make every wait new or gone.
        boolean hidesKernel = sides.after().measure().cost().intervals() == IntervalKind.WAIT
                && afterQuery.shape().kernel()
                && kernelsDiffer(sides);
        Shape shape = hidesKernel ? afterQuery.shape().withKernel(false) : afterQuery.shape();
        List<Diagnostic> notes = hidesKernel ? List.of(ComparisonNotes.aboutDifferentKernels()) : List.of();
        plain = paired(plain, new BitSet(), shape, sides);
        Comparison comparison = judge(plain, sides, normalization, notes);
        if (sides.areOfOneRecording()) {
            return comparison;
        }
        BitSet hidden = HiddenInlining.find(
                comparison.mergedTree(),
                comparison.functions(),
                comparison.scale().factor(),
                plain.stacks);
        if (hidden.isEmpty()) {
            return comparison;
        }
        withoutHiddenInlining = paired(withoutHiddenInlining, hidden, shape, sides);
        return judge(withoutHiddenInlining, sides, normalization, notes);
    }

    private Selections select(Query before, Query after) {
        Selections known = selected;
        if (known != null && asked.equals(List.of(before, after))) {
            return known;
        }
        Selections sides = selector.apply(before, after);
        if (known != null && !known.before().profile().equals(sides.before().profile())) {
            plain = null;
            withoutHiddenInlining = null;
        }
        selected = sides;
        asked = List.of(before, after);
        return sides;
    }

    private static boolean kernelsDiffer(Selections sides) {
        RecordingInfo first = sides.before().profile().info();
        RecordingInfo second = sides.after().profile().info();
        return differ(first.arch(), second.arch()) || differ(first.kernelRelease(), second.kernelRelease());
    }

    private static boolean differ(@Nullable String one, @Nullable String other) {
        return one != null && other != null && !one.equals(other);
    }

    private static Paired paired(@Nullable Paired known, BitSet dissolved, Shape shape, Selections sides) {
        boolean sameStacks = known != null && known.dissolved.equals(dissolved);
        if (known != null && sameStacks && known.shape.equals(shape)) {
            return known;
        }
        StackPairing stacks = known != null && sameStacks
                ? known.stacks
                : new StackPairing(
                        new NamedStacks(sides.before().profile()),
                        new NamedStacks(sides.after().profile()),
                        dissolved);
        return new Paired(
                dissolved,
                shape,
                stacks,
                MergedTree.shapeOf(
                        stacks.merged(), stacks.binaries(), shape, sides.after().measure()));
    }

    private static Comparison judge(
            Paired paired, Selections sides, Normalization normalization, List<Diagnostic> known) {
        List<Diagnostic> notes = ComparisonNotes.aboutSymbols(paired.stacks.binaries());
        notes.addAll(known);
        if (!paired.dissolved.isEmpty()) {
            notes.add(ComparisonNotes.aboutHiddenInlining(paired.stacks.merged(), paired.dissolved));
        }
        boolean userOnlyBefore =
                CommonMeasures.samplesUserCodeOnly(sides.before().measure());
        boolean userOnly = userOnlyBefore
                != CommonMeasures.samplesUserCodeOnly(sides.after().measure());
        if (userOnly) {
            notes.add(ComparisonNotes.aboutKernel(userOnlyBefore ? Side.BEFORE : Side.AFTER));
        }
        long unit = 1;
        for (Side side : Side.values()) {
            for (int run = 0; run < sides.of(side).runs(); run++) {
                unit = Math.max(unit, sides.of(side).counting(run).unit());
            }
        }
        MergedTree tree = new MergedTree(
                new PathCosts(Side.BEFORE, sides.before(), paired.stacks, paired.tree, userOnly, unit),
                new PathCosts(Side.AFTER, sides.after(), paired.stacks, paired.tree, userOnly, unit),
                paired.stacks.binaries());
        MyCode myCode = Objects.requireNonNullElse(paired.shape.myCode(), MyCode.UNCORRECTED);
        return new Comparison(tree, paired.stacks, sides, unit, normalization, myCode, notes);
    }
}
