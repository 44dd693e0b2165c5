package offbox.analysis;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import offbox.analysis.TreeShapes.Grain;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Measures;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.rows.PathSelector;
import offbox.analysis.rows.RowFilter;
import offbox.analysis.rows.SelectedIntervals;
import offbox.analysis.rows.SelectedRows;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.ShapedStacks;
import offbox.analysis.tree.SplitTree;
import offbox.analysis.tree.TopDownTree;
import offbox.diagnostics.InputException;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.profile.causes.CriticalPath;
import offbox.profile.causes.WakerWalk;
import offbox.tasks.Lazy;
import offbox.tasks.Memo;
import offbox.tasks.MemoryBudget;
import offbox.tasks.Sized;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries about one profile, from any thread. It remembers each stage, so that a new filter only weighs the
 * trees anew. Its methods, and those of {@link Analysis}, take time that grows with the profile.
 */
public final class Analyzer {
    /** What is remembered may take this much, and twice the profile's own size on top. */
    private static final long LEAST_BUDGET = 32 << 20;

    private static final int BYTES_PER_COST_ROW = 72;

    private final Profile profile;
    private final FunctionTable functions;
    private final Measures measures;
    private final MemoryBudget budget;
    private final Memo<Analysis> analyses;
    private final Memo<SelectedRows> unfiltered;

    private final Memo<SelectedIntervals> intervals;
    private final Memo<BitSet> stackFilters;
    private final Memo<BitSet> stacksOfFunctions;
    private final Memo<Sized> extras;
    private final long budgetBytes;
    private final Lazy<WakerWalk> causes;
    private final Lazy<Analyzer> alongPath = new Lazy<>(this::extendByPath);

    /** Null unless this is the analyzer {@link #withCriticalPath}. */
    private @Nullable CriticalPath path;

    private Profile recorded;
    final TreeShapes shapes;

    // The parts of each Analysis.
    private final Memo<SelectedRows> rows;
    final Memo<TopDownTree> trees;
    final Memo<SplitTree> splitTrees;
    final Memo<CallTree> bottomUpTrees;
    final Memo<List<CostRow>> tables;

    public Analyzer(Profile profile) {
        this(profile, LEAST_BUDGET + 2 * profile.bytes());
    }

    /** @param budgetBytes how much it may keep of results that nobody else holds on to, up to a quarter of the heap */
    private Analyzer(Profile profile, long budgetBytes) {
        this.profile = profile;
        this.budgetBytes = budgetBytes;
        recorded = profile;
        causes = new Lazy<>(() -> new WakerWalk(profile, clock()));
        functions = new FunctionTable(profile);
        measures = new Measures(profile);
        budget = new MemoryBudget(Math.min(Runtime.getRuntime().maxMemory() / 4, budgetBytes));
        shapes = new TreeShapes(profile, functions, budget);
        analyses = new Memo<>(budget, analysis -> 0);
        unfiltered = Memo.ofSized(budget);

        intervals = Memo.ofSized(budget);
        stackFilters = new Memo<>(budget, Analyzer::bytes);
        stacksOfFunctions = new Memo<>(budget, Analyzer::bytes);
        extras = Memo.ofSized(budget);
        rows = Memo.ofSized(budget);
        trees = Memo.ofSized(budget);
        splitTrees = Memo.ofSized(budget);
        bottomUpTrees = Memo.ofSized(budget);
        tables = new Memo<>(budget, table -> (long) BYTES_PER_COST_ROW * table.size());
    }

    private static long bytes(BitSet set) {
        return set.size() / Byte.SIZE;
    }

    /** Makes it once for each key, while the budget has room for it. */
    public <T extends Sized> T remember(Class<T> type, @Nullable Object key, Supplier<T> make) {
        return type.cast(extras.get(make::get, type, key));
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
     * Returns at once, unless the critical path is asked for the first time. The parts of the answer are worked out when
     * first asked for, and shared by equal queries.
     *
     * @throws InputException if the profile cannot give the cost
     */
    public Analysis analyze(Query query) {
        Analyzer able = ableTo(query);
        return able.analyses.get(() -> new Analysis(able, query, measures.resolve(query)), query);
    }
    /** This analyzer, or for the critical path the one that has its stacks. */
    public Analyzer ableTo(Query query) {
        return query.cost() == CostKind.CRITICAL_PATH ? withCriticalPath() : this;
    }
    /**
     * An analyzer whose profile also has the stacks and markers of the critical path, after its own. It is this one if
     * that is so already, or if the profile cannot give that cost.
     */
    public Analyzer withCriticalPath() {
        return path != null ? this : alongPath.get();
    }

    private Analyzer extendByPath() {
        if (measures.refusal(Query.DEFAULT.withCost(CostKind.CRITICAL_PATH)) != null) {
            return this;
        }
        CriticalPath found = CriticalPath.of(causes());
        Analyzer extended =
                new Analyzer(profile.toBuilder().stacks(found.stacks()).build(), budgetBytes + 2 * found.bytes());
        extended.path = found;
        extended.recorded = profile;
        return extended;
    }
    /** The profile without the stacks of the critical path, as it should be saved. */
    public Profile recorded() {
        return recorded;
    }
    /** Follows single waits to their causes. */
    public WakerWalk causes() {
        return causes.get();
    }

    private IntPredicate clock() {
        Query wall = Query.DEFAULT.withCost(CostKind.WALL);
        return measures.refusal(wall) == null ? measures.resolve(wall)::sums : event -> false;
    }

    /** The profile's stacks without rows and without a split, for {@link TopDownTree#reweighted}. */
    public TopDownTree weightless(Shape shape, Measure measure) {
        return TopDownTree.weightless(shapes.tree(shape, Grain.FUNCTION), measure);
    }

    /** The intervals of a kind that pass a query's filters, whatever its cost. */
    public SelectedIntervals intervals(Query query, IntervalKind kind) {
        return intervals.get(() -> filter(query).of(kind).select(), kind, query.filter(), query.shape());
    }

    /**
     * The rows of a query, for passing questions such as the moment under the pointer. Only a cost's unfiltered rows are remembered.
     *
     * @throws InputException if the profile cannot give the cost
     */
    public SelectedRows rows(Query query) {
        return ableTo(query).select(query, measures.resolve(query));
    }

    /**
     * Tests single samples and intervals, whatever the query's cost.
     *
     * @throws InputException if a regular expression is malformed
     */
    public RowFilter filter(Query query) {
        return new RowFilter(profile, query.filter(), keptStacks(query.filter(), query.shape()));
    }

    /** The ids of the stacks that pass through a function, or through the binary that it stands in for. */
    public BitSet stacksThrough(int function) {
        return (BitSet) stacksOfFunctions
                .get(() -> findStacksThrough(function), function)
                .clone();
    }

    private BitSet findStacksThrough(int function) {
        BitSet wanted = FunctionTable.only(function);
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

    /** Queries that differ only in their split, or in how they name the cost, share their rows. */
    SelectedRows rememberedRows(Query query, Measure measure) {
        return rows.get(
                () -> select(query, measure),
                measure,
                query.filter(),
                query.shape().withSplit(Split.NONE));
    }

    private SelectedRows select(Query query, Measure measure) {
        return selectAlone(query, measure).asPartOf(unfiltered(measure));
    }

    private SelectedRows selectAlone(Query query, Measure measure) {
        return path != null && measure.cost() == CostKind.CRITICAL_PATH
                ? selector(query, path).select(measure, keptStacks(Filter.NONE, query.shape()))
                : filter(query).select(measure);
    }

    /** The rows of a cost under no filter. For the critical path, ask the analyzer {@link #withCriticalPath}. */
    public SelectedRows unfiltered(Measure measure) {
        return unfiltered.get(() -> selectAlone(Query.DEFAULT, measure), measure);
    }

    /** The same, and the samples that stand in for the clock's under a filter of spans. */
    public SelectedRows selectable(Measure measure) {
        return path != null
                        && measure.cost() == CostKind.CRITICAL_PATH
                        && profile.spans().size() > 0
                ? selector(Query.DEFAULT, path).selectEvery(measure)
                : unfiltered(measure);
    }

    private PathSelector selector(Query query, CriticalPath pieces) {
        return new PathSelector(
                filter(query), filter(query.withShape(query.shape().withTransforms(List.of()))), pieces);
    }

    /** By stack id plus one; null for all. */
    private @Nullable BitSet keptStacks(Filter filter, Shape shape) {
        if (filter.focus() == null
                && filter.ignore() == null
                && shape.transforms().isEmpty()) {
            return null;
        }
        return stackFilters.get(
                () -> findKeptStacks(filter.focus(), filter.ignore(), shape),
                filter.focus(),
                filter.ignore(),
                shape.withSplit(Split.NONE));
    }

    private BitSet findKeptStacks(@Nullable String focus, @Nullable String ignore, Shape shape) {
        BitSet focused = focus == null ? null : stacksMatching(focus, shape);
        BitSet ignored = ignore == null ? null : stacksMatching(ignore, shape);
        ShapedStacks shaped = shape.transforms().isEmpty() ? null : shapes.stacks(shape, Grain.FUNCTION);
        BitSet kept = new BitSet(profile.stacks().size() + 1);
        for (int stack = StackTable.NONE; stack < profile.stacks().size(); stack++) {
            if ((focused == null || (stack != StackTable.NONE && focused.get(stack)))
                    && (ignored == null || stack == StackTable.NONE || !ignored.get(stack))
                    && (shaped == null || shaped.node(stack) != ShapedStacks.DROPPED)) {
                kept.set(stack + 1);
            }
        }
        return kept;
    }

    private BitSet stacksMatching(String regex, Shape shape) {
        String problem = FunctionSearch.problemOf(regex);
        if (problem != null) {
            throw new InputException("\"" + regex + "\" is not a regular expression: " + problem + ".");
        }
        return stacksThrough(functions.matching(Pattern.compile(regex)), shape.inlined());
    }
}
