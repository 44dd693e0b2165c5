package offbox.viewer.compare;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.CommonMeasures;
import offbox.analysis.diff.Comparer;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Side;
import offbox.analysis.query.Split;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.diagnostics.Failures;
import offbox.profile.StackTable;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.state.ViewState;
import org.jspecify.annotations.Nullable;

/** What the parts of a comparison share. Each side keeps its own filters in its {@link RecordingState}; shape, search and selection go by merged names, and are kept here. */
final class ComparisonState extends ViewState {
    /** Which recording is on which side. */
    record Sides(ComparedSide before, ComparedSide after) {
        ComparedSide of(Side side) {
            return side.of(before, after);
        }
    }

    private record Paired(Sides sides, Analyzer before, Analyzer after, Comparer comparer) {}

    private final ReadOnlyObjectWrapper<Sides> sides;
    private final ObjectProperty<Normalization> normalization = new SimpleObjectProperty<>(Normalization.AUTO);
    private final ObjectProperty<Shape> shape;
    private final ReadOnlyObjectWrapper<@Nullable Comparison> comparison = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper problem = new ReadOnlyStringWrapper("");
    private final LatestJob compareJob = new LatestJob();
    private final ReadOnlyStringWrapper progress = new ReadOnlyStringWrapper("");
    private Paired paired;
    /** Those of the last result. */
    private FunctionTable functions;
    /** The selection by name, while no result is there to give it an id. */
    private @Nullable FunctionRef awaited;

    ComparisonState(ComparedSide before, ComparedSide after) {
        sides = new ReadOnlyObjectWrapper<>(new Sides(before, after));
        shape = new SimpleObjectProperty<>(after.recording().query().shape().withSplit(Split.NONE));
        functions = after.recording().functions();
        paired = pair();
        for (RecordingState side : List.of(before.recording(), after.recording())) {
            side.startWith(side.query().withShape(Shape.DEFAULT));
            side.analysisProperty().addListener((property, old, analysis) -> compare());
        }
        sides.addListener((property, old, swapped) -> compare());
        normalization.addListener((property, old, chosen) -> compare());
        shape.addListener((property, old, changed) -> compare());
        hoveredFunctionProperty().addListener((property, old, function) -> lightInTimelines(function.intValue()));
        compare();
    }

    void startWith(FunctionSearch wanted, @Nullable FunctionRef selected) {
        searchProperty().set(wanted);
        awaited = selected;
    }

    @Override
    public FunctionTable functions() {
        return functions;
    }

    @Override
    public @Nullable StackTable stacks() {
        return null;
    }

    @Override
    public Shape shape() {
        return shape.get();
    }

    @Override
    public void reshape(UnaryOperator<Shape> change) {
        shape.set(change.apply(shape.get()));
    }

    @Override
    public List<PaneId> panes() {
        return hasCode()
                ? List.of(PaneId.FLAME, PaneId.TREE, PaneId.FUNCTIONS, PaneId.SOURCE)
                : List.of(PaneId.FLAME, PaneId.TREE, PaneId.FUNCTIONS);
    }

    /** Folded stacks and the like have only names. */
    boolean hasCode() {
        return Stream.of(Side.values())
                .anyMatch(side -> !side(side).profile().binaries().isEmpty());
    }

    /** What the next result waits for, such as "Loading run 3 of 10", or "". */
    ReadOnlyStringProperty progressProperty() {
        return progress.getReadOnlyProperty();
    }

    void close() {
        compareJob.cancel();
    }

    @Override
    protected @Nullable Supplier<TopDownTree> searchedTree() {
        Comparison searched = comparison.get();
        return searched == null ? null : () -> searched.tree(Side.AFTER);
    }

    ReadOnlyObjectProperty<Sides> sidesProperty() {
        return sides.getReadOnlyProperty();
    }

    RecordingState side(Side side) {
        return sides.get().of(side).recording();
    }

    ComparedSide compared(Side side) {
        return sides.get().of(side);
    }

    /** For the names of exported files. */
    String stem() {
        return RecordingSource.of(compared(Side.BEFORE).place()).stem() + "-vs-"
                + RecordingSource.of(compared(Side.AFTER).place()).stem();
    }

    String name(Side side) {
        return compared(side).name();
    }

    void swap() {
        sides.set(new Sides(compared(Side.AFTER), compared(Side.BEFORE)));
    }
    /** Null until the first result has come, and while there is a {@link #problemProperty problem}. */
    ReadOnlyObjectProperty<@Nullable Comparison> comparisonProperty() {
        return comparison.getReadOnlyProperty();
    }

    @Nullable
    Comparison comparison() {
        return comparison.get();
    }
    /** Runs {@code action} now and with each new result, if there is one. */
    void onComparison(Consumer<Comparison> action) {
        comparison.addListener((property, old, result) -> {
            if (result != null) {
                action.accept(result);
            }
        });
        Comparison present = comparison.get();
        if (present != null) {
            action.accept(present);
        }
    }
    /** Why the sides cannot be compared, or "". */
    ReadOnlyStringProperty problemProperty() {
        return problem.getReadOnlyProperty();
    }

    ObjectProperty<Normalization> normalizationProperty() {
        return normalization;
    }

    ObservableValue<Shape> shapeProperty() {
        return shape;
    }

    List<CommonMeasures.Pair> costs() {
        return new CommonMeasures(paired.before.measures(), paired.after.measures()).offered();
    }

    void chooseCost(CommonMeasures.Pair cost) {
        for (Side side : Side.values()) {
            side(side).update(query -> query.withMeasure(cost.of(side)));
        }
    }

    private void lightInTimelines(int function) { // While a result is on its way, a side may already have other ids.
        Comparison shown =
                function == FunctionTable.NONE || compareJob.busyProperty().get() ? null : comparison.get();
        for (Side side : Side.values()) {
            side(side)
                    .hoveredFunctionProperty()
                    .set(shown == null ? FunctionTable.NONE : shown.ownFunction(side, function));
        }
    }

    private Paired pair() {
        Analyzer before = side(Side.BEFORE).analyzer();
        Analyzer after = side(Side.AFTER).analyzer();
        boolean manyRuns =
                compared(Side.BEFORE).hasManyRuns() || compared(Side.AFTER).hasManyRuns();
        return new Paired(
                sides.get(),
                before,
                after,
                manyRuns
                        ? new Comparer(
                                compared(Side.BEFORE).runs(),
                                compared(Side.AFTER).runs(),
                                true,
                                (stage, fraction) -> BackgroundWork.later(() ->
                                        progress.set(compareJob.busyProperty().get() ? stage : "")))
                        : new Comparer(before, after));
    }

    private void compare() {
        if (!paired.sides.equals(sides.get())
                || !paired.before.equals(side(Side.BEFORE).analyzer())
                || !paired.after.equals(side(Side.AFTER).analyzer())) {
            paired = pair();
        }
        Comparer comparer = paired.comparer;
        Query before = side(Side.BEFORE).query();
        Query after = side(Side.AFTER).query().withShape(shape.get());
        Normalization chosen = normalization.get();
        compareJob.submit(
                () -> {
                    Comparison result = comparer.compare(before, after, chosen);
                    result.paths(); // judges them here, and not when the first one is painted
                    return result;
                },
                this::show,
                failure -> {
                    progress.set("");
                    comparison.set(null);
                    problem.set(Failures.explain(failure));
                });
    }

    private void show(Comparison result) {
        progress.set("");
        problem.set("");
        if (isCurrent(result.functionTable())) {
            comparison.set(result);
        } else {
            replaceFunctions(() -> {
                functions = result.functionTable();
                comparison.set(result);
            });
        }
        if (awaited != null) {
            select(Selection.ofFunction(functions.find(awaited)));
            awaited = null;
        }
        findMatches();
    }
}
