package offbox.viewer.state;

import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Shape;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.StackTable;
import offbox.viewer.jobs.LatestJob;
import org.jspecify.annotations.Nullable;

/** What the panes of a recording, or of a comparison, share about functions: search, selection, hover and shape. A change made in any pane shows in all. It belongs to the UI thread. */
public abstract class ViewState {
    /** No search gives this total. */
    private static final FunctionSearch.Matches NO_SEARCH = new FunctionSearch.Matches(new BitSet(), 0, -1);

    private final ObjectProperty<FunctionSearch> search = new SimpleObjectProperty<>(FunctionSearch.NONE);
    private final ReadOnlyObjectWrapper<FunctionSearch.Matches> matches = new ReadOnlyObjectWrapper<>(NO_SEARCH);
    private final ReadOnlyObjectWrapper<Selection> selection = new ReadOnlyObjectWrapper<>(Selection.NONE);
    private final IntegerProperty hoveredFunction = new SimpleIntegerProperty(FunctionTable.NONE);
    private final ObjectProperty<FlameColors.Scheme> colours = new SimpleObjectProperty<>(FlameColors.Scheme.FUNCTION);
    private final LatestJob searchJob = new LatestJob();
    private Consumer<PaneId> navigator = pane -> {};

    protected ViewState() {
        search.addListener((property, old, changed) -> findMatches());
    }
    /** What the ids of the selection, the hover and the matches mean. */
    public abstract FunctionTable functions();

    public abstract Shape shape();

    public abstract void reshape(UnaryOperator<Shape> change);
    /** The panes that can show the selected function. */
    public abstract List<PaneId> panes();
    /** The stacks that a selection's stack id refers to; null where none is ever selected. */
    public abstract @Nullable StackTable stacks();
    /** Gives, on any thread, the tree in which a search is weighed. Null while there is none. */
    protected abstract @Nullable Supplier<TopDownTree> searchedTree();

    public final ObjectProperty<FunctionSearch> searchProperty() {
        return search;
    }
    /** What the search found, a moment after it was typed. */
    public final ReadOnlyObjectProperty<FunctionSearch.Matches> matchesProperty() {
        return matches.getReadOnlyProperty();
    }
    /** Whether a valid search is on, so that what it did not find should fade. */
    public final boolean isSearching() {
        return !matches.get().equals(NO_SEARCH);
    }

    public final boolean matches(int function) {
        return matches.get().contains(function);
    }
    /** For a moment after a reload, what is on screen has the ids of the profile before. */
    public final boolean isCurrent(FunctionTable functions) {
        return functions.equals(functions());
    }

    public final Selection selection() {
        return selection.get();
    }

    public final ReadOnlyObjectProperty<Selection> selectionProperty() {
        return selection.getReadOnlyProperty();
    }
    /** The ids must be those of {@link #functions}. */
    public void select(Selection chosen) {
        selection.set(chosen);
    }
    /** Selects a node, even of a tree that was made from an earlier profile. */
    public final void select(CallTree tree, int node) {
        select(Selection.ofNode(tree, node).withFunction(translate(tree.functions(), tree.function(node))));
    }
    /** Selects a function by its id in {@code functions}, which may be those of an earlier profile. */
    public final void select(FunctionTable functions, int function) {
        select(Selection.ofFunction(translate(functions, function)));
    }
    /** The function under the pointer in any pane, or {@link FunctionTable#NONE}. The timeline lights its samples. */
    public final IntegerProperty hoveredFunctionProperty() {
        return hoveredFunction;
    }

    public final void hover(FunctionTable functions, int function) {
        hoveredFunction.set(isCurrent(functions) ? function : FunctionTable.NONE);
    }
    /** {@link CallTree#NONE} ends the hover. */
    public final void hover(CallTree tree, int node) {
        hover(tree.functions(), node == CallTree.NONE ? FunctionTable.NONE : tree.function(node));
    }

    public final ObjectProperty<FlameColors.Scheme> coloursProperty() {
        return colours;
    }
    /** Brings a pane into view. */
    public final void show(PaneId pane) {
        navigator.accept(pane);
    }

    public final void onShowRequest(Consumer<PaneId> navigator) {
        this.navigator = navigator;
    }

    /** Takes another view's search, selection, hover and colours, and from then on keeps them alike. */
    protected final void shareWith(ViewState other) {
        search.bindBidirectional(other.search);
        selection.bindBidirectional(other.selection);
        hoveredFunction.bindBidirectional(other.hoveredFunction);
        colours.bindBidirectional(other.colours);
        navigator = other::show;
    }

    /** Runs a change after which ids mean something else, and then finds the selected function again. */
    protected final void replaceFunctions(Runnable change) {
        FunctionTable before = functions();
        Selection selected = selection();
        selection.set(Selection.NONE);
        hoveredFunction.set(FunctionTable.NONE);
        matches.set(NO_SEARCH);
        change.run();
        int function = translate(before, selected.function());
        if (function != FunctionTable.NONE) {
            select(Selection.ofPath(function, selected.path()));
        }
    }

    protected final void findMatches() {
        FunctionSearch wanted = search.get();
        Supplier<TopDownTree> tree = searchedTree();
        if (tree == null || wanted.isEmpty() || wanted.problem() != null) {
            searchJob.cancel();
            matches.set(NO_SEARCH);
        } else {
            searchJob.submit(() -> wanted.in(tree.get()), matches::set);
        }
    }

    private int translate(FunctionTable from, int function) {
        return function == FunctionTable.NONE || isCurrent(from)
                ? function
                : functions().find(from.ref(function));
    }
}
