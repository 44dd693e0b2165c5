package offbox.viewer.compare;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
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
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.diagnostics.Failures;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of a comparison share. Each side keeps its own filters in its {@link RecordingState}; shape, search
 * and selection go by merged names, and are kept here. It belongs to the UI thread.
 */
final class ComparisonState {
    /** Which recording is on which side. */
    record Sides(RecordingState before, RecordingState after) {
        RecordingState of(Side side) {
            return side.of(before, after);
        }
    }

    /**
     * The selected function.
     *
     * @param path the way to the node in which it was picked, or null if it was picked in a table or chart
     */
    record Pick(int function, @Nullable List<CallTree.Step> path) {
        static final Pick NONE = new Pick(FunctionTable.NONE, null);
    }

    private record Paired(Analyzer before, Analyzer after, Comparer comparer) {}

    private final ReadOnlyObjectWrapper<Sides> sides;
    private final ObjectProperty<Normalization> normalization = new SimpleObjectProperty<>(Normalization.AUTO);
    private final ObjectProperty<Shape> shape;
    private final ObjectProperty<FunctionSearch> search = new SimpleObjectProperty<>(FunctionSearch.NONE);
    private final ObjectProperty<Pick> pick = new SimpleObjectProperty<>(Pick.NONE);
    private final ReadOnlyObjectWrapper<@Nullable Comparison> comparison = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<@Nullable BitSet> matches = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyStringWrapper problem = new ReadOnlyStringWrapper("");
    private final LatestJob compareJob = new LatestJob();
    private final LatestJob searchJob = new LatestJob();
    private final LatestJob hoverJob = new LatestJob();
    private Paired paired;
    /** The selection by name, while no result is there to give it an id. */
    private @Nullable FunctionRef awaitedPick;

    ComparisonState(RecordingState before, RecordingState after) {
        sides = new ReadOnlyObjectWrapper<>(new Sides(before, after));
        shape = new SimpleObjectProperty<>(after.query().shape().withSplit(Split.NONE));
        paired = pair();
        for (RecordingState side : List.of(before, after)) {
            side.startWith(side.query().withShape(Shape.DEFAULT));
            side.analysisProperty().addListener((property, old, analysis) -> compare());
        }
        sides.addListener((property, old, swapped) -> compare());
        normalization.addListener((property, old, chosen) -> compare());
        shape.addListener((property, old, changed) -> compare());
        search.addListener((property, old, typed) -> findMatches());
        compare();
    }

    void startWith(FunctionSearch wanted, @Nullable FunctionRef selected) {
        search.set(wanted);
        awaitedPick = selected;
    }

    ReadOnlyObjectProperty<Sides> sidesProperty() {
        return sides.getReadOnlyProperty();
    }

    RecordingState side(Side side) {
        return sides.get().of(side);
    }

    /** Two files of one name are told apart by their folders. */
    static String nameOf(RecordingSource source, RecordingSource other) {
        Path file = source.file().toAbsolutePath().normalize();
        int count = file.getNameCount();
        boolean ambiguous = source.name().equals(other.name()) && !source.file().equals(other.file());
        return ambiguous && count > 1 ? file.subpath(count - 2, count).toString() : source.name();
    }

    /** For the names of exported files. */
    String stem() {
        return side(Side.BEFORE).source().stem() + "-vs-"
                + side(Side.AFTER).source().stem();
    }

    String name(Side side) {
        return nameOf(side(side).source(), side(side.other()).source());
    }

    void swap() {
        sides.set(new Sides(side(Side.AFTER), side(Side.BEFORE)));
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

    ObjectProperty<Shape> shapeProperty() {
        return shape;
    }

    void reshape(UnaryOperator<Shape> change) {
        shape.set(change.apply(shape.get()));
    }

    List<CommonMeasures.Pair> costs() {
        return paired.comparer.measures().offered();
    }

    void chooseCost(CommonMeasures.Pair cost) {
        for (Side side : Side.values()) {
            side(side).update(query -> query.withMeasure(cost.of(side)));
        }
    }

    ObjectProperty<FunctionSearch> searchProperty() {
        return search;
    }

    /** The functions that the search found; null while there is none. */
    ReadOnlyObjectProperty<@Nullable BitSet> matchesProperty() {
        return matches.getReadOnlyProperty();
    }

    boolean matches(int function) {
        BitSet found = matches.get();
        return found != null && function != FunctionTable.NONE && found.get(function);
    }

    ObjectProperty<Pick> pickProperty() {
        return pick;
    }

    int pickedFunction() {
        return pick.get().function();
    }

    void pickFunction(int function) {
        pick.set(new Pick(function, null));
    }

    void pickNode(CallTree tree, int node) {
        pick.set(new Pick(tree.function(node), tree.path(node)));
    }

    /** Lights a function's samples in both timelines. */
    void hover(FunctionTable merged, int function) {
        Sides both = sides.get();
        FunctionTable before = both.before.functions();
        FunctionTable after = both.after.functions();
        FunctionRef ref = new FunctionRef(
                function == FunctionTable.NONE ? "" : merged.get(function).name(), null);
        hoverJob.submit(() -> new int[] {before.find(ref), after.find(ref)}, found -> {
            if (before.equals(both.before.functions()) && after.equals(both.after.functions())) {
                both.before.hoveredFunctionProperty().set(found[0]);
                both.after.hoveredFunctionProperty().set(found[1]);
            }
        });
    }

    private Paired pair() {
        Analyzer before = side(Side.BEFORE).analyzer();
        Analyzer after = side(Side.AFTER).analyzer();
        return new Paired(before, after, new Comparer(before, after));
    }

    private void compare() {
        if (!paired.before.equals(side(Side.BEFORE).analyzer())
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
                    comparison.set(null);
                    problem.set(Failures.explain(failure));
                });
    }

    private void show(Comparison result) {
        Comparison old = comparison.get();
        Pick picked = pick.get();
        if (old == null || !old.functionTable().equals(result.functionTable())) {
            // The ids of the old table mean nothing in the new one.
            pick.set(Pick.NONE);
            matches.set(null);
            FunctionRef name = old == null || picked.function == FunctionTable.NONE
                    ? awaitedPick
                    : old.functionTable().ref(picked.function);
            awaitedPick = null;
            int function =
                    name == null ? FunctionTable.NONE : result.functionTable().find(name);
            picked = function == FunctionTable.NONE ? Pick.NONE : new Pick(function, picked.path);
        }
        problem.set("");
        comparison.set(result);
        pick.set(picked);
        findMatches();
    }

    private void findMatches() {
        FunctionSearch wanted = search.get();
        Comparison searched = comparison.get();
        if (searched == null || wanted.isEmpty() || wanted.problem() != null) {
            searchJob.cancel();
            matches.set(null);
        } else {
            searchJob.submit(() -> wanted.functionsIn(searched.functionTable()), matches::set);
        }
    }
}
