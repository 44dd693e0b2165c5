package offbox.analysis;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.TimeRange;
import offbox.analysis.query.Transform;
import offbox.analysis.rows.Memo;
import offbox.analysis.rows.RowFilter;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.table.FrameKeys;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.NodeKeys;
import offbox.analysis.tree.ShapedStacks;
import offbox.analysis.tree.UnweightedTree;
import offbox.diagnostics.InputException;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries about one profile, from any thread. It remembers each stage, so that a new filter only weighs the
 * trees anew. Its methods, and those of {@link Analysis}, take time that grows with the profile.
 */
public final class Analyzer {
    /** What tells the nodes of a tree apart. */
    public enum Grain {
        FUNCTION,
        FRAME,
        NAME
    }

    /** The call tree has a column for each event, so one filter asks for the rows of several. */
    private static final int MEASURES_KEPT = 3;

    private final Profile profile;
    private final FunctionTable functions;
    private final Measures measures;
    private final Memo<Analysis> analyses = new Memo<>(3);
    private final Memo<SelectedRows> unfiltered = new Memo<>(MEASURES_KEPT);
    private final Memo<SelectedRows> untimed = new Memo<>(MEASURES_KEPT);
    private final Memo<ShapedStacks> shapes = new Memo<>(5);
    private final Memo<UnweightedTree> skeletons = new Memo<>(4);
    private final Memo<BitSet> stackFilters = new Memo<>(2);
    private final Memo<BitSet> stacksOfFunctions = new Memo<>(2);
    private final Memo<FrameKeys> frameKeys = new Memo<>(6);

    public Analyzer(Profile profile) {
        this.profile = profile;
        functions = new FunctionTable(profile);
        measures = new Measures(profile);
    }

    public Profile profile() {
        return profile;
    }

    public FunctionTable functions() {
        return functions;
    }

    public Measures measures() {
        return measures;
    }

    /**
     * Returns at once; the parts of the answer are worked out when first asked for, and shared by equal queries.
     *
     * @throws InputException if the profile cannot give the cost
     */
    public Analysis analyze(Query query) {
        synchronized (analyses) {
            var key = Memo.key(query);
            Analysis known = analyses.get(key);
            return known != null ? known : analyses.put(key, new Analysis(this, query, measures.resolve(query)));
        }
    }

    /**
     * The rows of a query, not remembered: for passing questions, such as the moment under the pointer.
     *
     * @throws InputException if the profile cannot give the cost
     */
    public SelectedRows rows(Query query) {
        return filter(query).select(measures.resolve(query));
    }

    /**
     * Tests single samples, calls and waits, whatever the query's cost.
     *
     * @throws InputException if a regular expression is malformed
     */
    public RowFilter filter(Query query) {
        return new RowFilter(profile, query.filter(), keptStacks(query.filter(), query.shape()));
    }

    /** The ids of the stacks that pass through a function, or through the binary that it stands in for. */
    public BitSet stacksThrough(int function) {
        synchronized (stacksOfFunctions) {
            var key = Memo.key(function);
            BitSet known = stacksOfFunctions.get(key);
            return (BitSet) (known != null ? known : stacksOfFunctions.put(key, findStacksThrough(function))).clone();
        }
    }

    private BitSet findStacksThrough(int function) {
        BitSet wanted = new BitSet();
        wanted.set(function);
        for (int id = 0; functions.isStandIn(function) && id < functions.size(); id++) {
            wanted.set(id, functions.get(id).binary() == functions.get(function).binary());
        }
        return stacksThrough(wanted, true);
    }

    /** The ids of the stacks that pass through any of these functions. */
    public BitSet stacksThrough(BitSet wanted, boolean alsoInlined) {
        StackTable stacks = profile.stacks();
        boolean[] frames = new boolean[stacks.frames().size()];
        for (int id = 0; id < frames.length; id++) {
            StackFrame frame = stacks.frames().get(id);
            frames[id] = wanted.get(frame.function()) && (alsoInlined || !frame.inlined());
        }
        BitSet through = new BitSet(stacks.size());
        for (int stack = 0; stack < stacks.size(); stack++) {
            int parent = stacks.parent(stack);
            if (frames[stacks.frameId(stack)] || (parent != StackTable.NONE && through.get(parent))) {
                through.set(stack);
            }
        }
        return through;
    }

    /** Once the unfiltered samples have been asked for, a time range is a slice of remembered rows. */
    SelectedRows select(Query query, Measure measure) {
        RowFilter filter = filter(query);
        if (measure.cost().ofSyscalls() || measure.cost().ofWaits()) {
            return filter.select(measure);
        }
        SelectedRows all;
        synchronized (unfiltered) {
            all = unfiltered.get(Memo.key(measure));
            if (all == null && filter.keepsAllSamples()) {
                return unfiltered.put(Memo.key(measure), filter.select(measure));
            }
        }
        if (all == null) {
            return filter.select(measure);
        }
        TimeRange time = query.filter().time();
        SelectedRows always = atAllTimes(query.withTime(TimeRange.ALL), all);
        return time.isAll() ? always : always.during(time);
    }

    private SelectedRows atAllTimes(Query query, SelectedRows all) {
        RowFilter filter = filter(query);
        if (filter.keepsAllSamples()) {
            return all;
        }
        synchronized (untimed) {
            var key = Memo.key(all.measure(), query.filter(), query.shape());
            SelectedRows known = untimed.get(key);
            if (known != null) {
                return known;
            }
            SelectedRows rows = filter.select(all.measure());
            rows.sumAsPartOf(all);
            return untimed.put(key, rows);
        }
    }

    public UnweightedTree skeleton(Shape shape, Grain grain, List<Dimension> groups, Measure measure) {
        synchronized (skeletons) {
            var key = Memo.key(
                    shape.inlined(),
                    shape.kernel(),
                    shape.transforms(),
                    grain,
                    groups,
                    groups.isEmpty() ? null : measure);
            UnweightedTree known = skeletons.get(key);
            if (known != null) {
                return known;
            }
            ShapedStacks stacks = shaped(shape, grain);
            List<Transform> transforms = shape.transforms();
            int last = transforms.size() - 1;
            if (last >= 0 && transforms.get(last).kind() == Transform.Kind.DROP && grain != Grain.NAME) {
                Shape before = shape.withTransforms(transforms.subList(0, last));
                return skeletons.put(key, new UnweightedTree(skeleton(before, grain, groups, measure), stacks));
            }
            return skeletons.put(
                    key,
                    groups.isEmpty()
                            ? UnweightedTree.of(stacks)
                            : UnweightedTree.grouped(
                                    stacks, groups, new RowFilter(profile, Filter.NONE, null).select(measure)));
        }
    }

    FrameKeys frameKeys(Grain grain, List<Dimension> dimensions) {
        synchronized (frameKeys) {
            var key = Memo.key(grain, dimensions);
            FrameKeys known = frameKeys.get(key);
            return known != null ? known : frameKeys.put(key, new FrameKeys(labels(grain), dimensions));
        }
    }

    private ShapedStacks shaped(Shape shape, Grain grain) {
        return shaped(shape, shape.transforms(), grain);
    }

    /** A user adds transforms one at a time, so each starts from the remembered result of those before it. */
    private ShapedStacks shaped(Shape switches, List<Transform> transforms, Grain grain) {
        synchronized (shapes) {
            var key = Memo.key(switches.inlined(), switches.kernel(), transforms, grain);
            ShapedStacks known = shapes.get(key);
            if (known != null) {
                return known;
            }
            if (transforms.isEmpty()) {
                return shapes.put(key, ShapedStacks.of(profile.stacks(), labels(grain), switches, grain == Grain.NAME));
            }
            int last = transforms.size() - 1;
            return shapes.put(
                    key,
                    grain == Grain.NAME
                            ? shaped(switches, transforms, Grain.FUNCTION).byName()
                            : shaped(switches, transforms.subList(0, last), grain)
                                    .transformed(transforms.get(last)));
        }
    }

    private NodeKeys labels(Grain grain) {
        return new NodeKeys(functions, profile.stacks().frames(), grain == Grain.FRAME);
    }

    /** By stack id plus one; null for all. */
    private @Nullable BitSet keptStacks(Filter filter, Shape shape) {
        String focus = filter.focus();
        String ignore = filter.ignore();
        if (focus == null && ignore == null && shape.transforms().isEmpty()) {
            return null;
        }
        synchronized (stackFilters) {
            var key = Memo.key(focus, ignore, shape.inlined(), shape.kernel(), shape.transforms());
            BitSet known = stackFilters.get(key);
            if (known != null) {
                return known;
            }
            BitSet focused = focus == null ? null : stacksMatching(focus, shape);
            BitSet ignored = ignore == null ? null : stacksMatching(ignore, shape);
            ShapedStacks shaped = shape.transforms().isEmpty() ? null : shaped(shape, Grain.FUNCTION);
            BitSet kept = new BitSet(profile.stacks().size() + 1);
            for (int stack = StackTable.NONE; stack < profile.stacks().size(); stack++) {
                if ((focused == null || (stack != StackTable.NONE && focused.get(stack)))
                        && (ignored == null || stack == StackTable.NONE || !ignored.get(stack))
                        && (shaped == null || shaped.node(stack) != ShapedStacks.DROPPED)) {
                    kept.set(stack + 1);
                }
            }
            return stackFilters.put(key, kept);
        }
    }

    private BitSet stacksMatching(String regex, Shape shape) {
        String problem = FunctionSearch.problemOf(regex);
        if (problem != null) {
            throw new InputException("\"" + regex + "\" is not a regular expression: " + problem + ".");
        }
        return stacksThrough(functions.matching(Pattern.compile(regex)), shape.inlined());
    }
}
