package offbox.viewer.flame;

import offbox.analysis.tree.CallTree;
import offbox.viewer.state.ViewState;

/** Shows the shared search and selection in a flame graph, and shares its hover. */
public class LinkedStyle implements FlameStyle {
    private final ViewState state;

    /** Repaints the view whenever the state would make it look different. */
    public LinkedStyle(ViewState state, FlameView view) {
        this.state = state;
        view.schemeProperty().bind(state.coloursProperty());
        view.setOnHover(state::hover);
        state.matchesProperty().addListener((property, old, found) -> view.repaint());
        state.selectionProperty().addListener((property, old, selection) -> view.repaint());
    }

    @Override
    public boolean dimmed(CallTree tree, int node) {
        return state.isSearching() && isCurrent(tree) && !state.matches(tree.function(node));
    }

    @Override
    public boolean marked(CallTree tree, int node) {
        return state.selection().hasFunction()
                && isCurrent(tree)
                && tree.function(node) == state.selection().function();
    }

    /** For a moment after a reload, the tree on screen has the ids of the profile before. */
    protected final boolean isCurrent(CallTree tree) {
        return state.isCurrent(tree.functions());
    }
}
