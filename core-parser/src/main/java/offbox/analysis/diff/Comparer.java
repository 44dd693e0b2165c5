package offbox.analysis.diff;

import java.util.BitSet;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.pairing.NamedStacks;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Side;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.tree.TopDownTree;
import offbox.diagnostics.Diagnostic;
import offbox.profile.IntervalKind;
import offbox.profile.RecordingInfo;
import org.jspecify.annotations.Nullable;

/**
 * Compares two profiles, or two parts of one. It pairs their stacks once, so that a new filter only weighs and judges
 * them anew. Its methods take time that grows with the profiles.
 */
public final class Comparer {
    private final Analyzer before;
    private final Analyzer after;
    private final CommonMeasures measures;
    private @Nullable Paired plain;
    private @Nullable Paired withoutHiddenInlining;

    private record Paired(BitSet dissolved, Shape shape, StackPairing stacks, TopDownTree tree) {}

    public Comparer(Analyzer before, Analyzer after) {
        this.before = before;
        this.after = after;
        measures = new CommonMeasures(before.measures(), after.measures());
    }

    public CommonMeasures measures() {
        return measures;
    }

    /**
     * Each side has its own filters. The shape of the after side's query serves both, and goes by merged names.
     *
     * @throws offbox.diagnostics.InputException if the costs cannot be compared
     */
    public synchronized Comparison compare(Query beforeQuery, Query afterQuery, Normalization normalization) {
        CommonMeasures.Pair costs = measures.resolve(beforeQuery, afterQuery);
        // Each kernel reaches its scheduler by paths of its own, which would make every wait new or gone.
        boolean hidesKernel = costs.after().cost().intervals() == IntervalKind.WAIT
                && afterQuery.shape().kernel()
                && kernelsDiffer();
        Shape shape = hidesKernel ? afterQuery.shape().withKernel(false) : afterQuery.shape();
        List<Diagnostic> notes = hidesKernel ? List.of(ComparisonNotes.aboutDifferentKernels()) : List.of();
        Shape switches = Shape.DEFAULT.withInlined(shape.inlined());
        SelectedRows beforeRows =
                before.rows(beforeQuery.withMeasure(costs.before()).withShape(switches));
        SelectedRows afterRows =
                after.rows(afterQuery.withMeasure(costs.after()).withShape(switches));

        plain = paired(plain, new BitSet(), shape, costs.after());
        Comparison comparison = judge(plain, beforeRows, afterRows, normalization, notes);
        if (before.profile().equals(after.profile())) {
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
        withoutHiddenInlining = paired(withoutHiddenInlining, hidden, shape, costs.after());
        return judge(withoutHiddenInlining, beforeRows, afterRows, normalization, notes);
    }

    private boolean kernelsDiffer() {
        RecordingInfo first = before.profile().info();
        RecordingInfo second = after.profile().info();
        return differ(first.arch(), second.arch()) || differ(first.kernelRelease(), second.kernelRelease());
    }

    private static boolean differ(@Nullable String one, @Nullable String other) {
        return one != null && other != null && !one.equals(other);
    }

    private Paired paired(@Nullable Paired known, BitSet dissolved, Shape shape, Measure measure) {
        boolean sameStacks = known != null && known.dissolved.equals(dissolved);
        if (known != null && sameStacks && known.shape.equals(shape)) {
            return known;
        }
        StackPairing stacks = known != null && sameStacks
                ? known.stacks
                : new StackPairing(new NamedStacks(before.profile()), new NamedStacks(after.profile()), dissolved);
        return new Paired(
                dissolved, shape, stacks, MergedTree.shapeOf(stacks.merged(), stacks.binaries(), shape, measure));
    }

    private static Comparison judge(
            Paired paired,
            SelectedRows beforeRows,
            SelectedRows afterRows,
            Normalization normalization,
            List<Diagnostic> known) {
        List<Diagnostic> notes = ComparisonNotes.aboutSymbols(paired.stacks.binaries());
        notes.addAll(known);
        if (!paired.dissolved.isEmpty()) {
            notes.add(ComparisonNotes.aboutHiddenInlining(paired.stacks.merged(), paired.dissolved));
        }
        boolean userOnlyBefore = CommonMeasures.samplesUserCodeOnly(beforeRows.measure());
        boolean userOnly = userOnlyBefore != CommonMeasures.samplesUserCodeOnly(afterRows.measure());
        if (userOnly) {
            notes.add(ComparisonNotes.aboutKernel(userOnlyBefore ? Side.BEFORE : Side.AFTER));
        }
        MergedTree tree = new MergedTree(
                new PathCosts(Side.BEFORE, beforeRows, paired.stacks, paired.tree, userOnly),
                new PathCosts(Side.AFTER, afterRows, paired.stacks, paired.tree, userOnly),
                paired.stacks.binaries());
        return new Comparison(tree, paired.stacks, normalization, notes);
    }
}
