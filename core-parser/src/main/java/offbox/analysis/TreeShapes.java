package offbox.analysis;

import java.util.List;
import java.util.function.Supplier;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.query.Transform;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.table.FrameKeys;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.NodeKeys;
import offbox.analysis.tree.ShapedStacks;
import offbox.analysis.tree.SplitEntries;
import offbox.analysis.tree.UnweightedTree;
import offbox.profile.Profile;
import offbox.tasks.Memo;
import offbox.tasks.MemoryBudget;

/** The trees of a profile before any rows are put into them. No filter changes these, so they are remembered. */
final class TreeShapes {
    /** What tells the nodes of a tree apart. */
    enum Grain {
        FUNCTION,
        FRAME,
        NAME
    }

    private final Profile profile;
    private final FunctionTable functions;
    private final Memo<ShapedStacks> stacks;
    private final Memo<UnweightedTree> trees;
    private final Memo<SplitEntries> splits;
    private final Memo<FrameKeys> frameKeys;

    TreeShapes(Profile profile, FunctionTable functions, MemoryBudget budget) {
        this.profile = profile;
        this.functions = functions;
        stacks = Memo.ofSized(budget);
        trees = Memo.ofSized(budget);
        splits = Memo.ofSized(budget);
        frameKeys = Memo.ofSized(budget);
    }

    UnweightedTree tree(Shape shape, Grain grain) {
        return trees.get(() -> newTree(shape, grain), grain, shape.withSplit(Split.NONE));
    }

    private UnweightedTree newTree(Shape shape, Grain grain) {
        List<Transform> transforms = shape.transforms();
        int last = transforms.size() - 1;
        if (last >= 0 && transforms.get(last).kind() == Transform.Kind.DROP && grain != Grain.NAME) {
            return new UnweightedTree(
                    tree(shape.withTransforms(transforms.subList(0, last)), grain), stacks(shape, grain));
        }
        return new UnweightedTree(stacks(shape, grain));
    }

    SplitEntries split(
            Shape shape, Grain grain, List<Dimension> groups, Measure measure, Supplier<SelectedRows> unfiltered) {
        return splits.get(
                () -> new SplitEntries(tree(shape, grain), groups, unfiltered.get()),
                grain,
                groups,
                shape.withSplit(Split.NONE),
                measure);
    }

    FrameKeys frameKeys(Grain grain, List<Dimension> dimensions) {
        return frameKeys.get(() -> new FrameKeys(nodeKeys(grain), dimensions), grain, dimensions);
    }

    ShapedStacks stacks(Shape shape, Grain grain) {
        return stacks.get(() -> newStacks(shape, grain), grain, shape.withSplit(Split.NONE));
    }

    /** A user adds transforms one at a time, so each starts from the remembered result of those before it. */
    private ShapedStacks newStacks(Shape shape, Grain grain) {
        List<Transform> transforms = shape.transforms();
        if (transforms.isEmpty()) {
            return ShapedStacks.of(profile.stacks(), nodeKeys(grain), shape, grain == Grain.NAME);
        }
        int last = transforms.size() - 1;
        return grain == Grain.NAME
                ? stacks(shape, Grain.FUNCTION).byName()
                : stacks(shape.withTransforms(transforms.subList(0, last)), grain)
                        .transformed(transforms.get(last));
    }

    private NodeKeys nodeKeys(Grain grain) {
        return new NodeKeys(functions, profile.stacks().frames(), grain == Grain.FRAME);
    }
}
