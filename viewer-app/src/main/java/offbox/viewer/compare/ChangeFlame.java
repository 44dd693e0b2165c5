package offbox.viewer.compare;

import java.util.Objects;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.input.MouseEvent;
import offbox.analysis.diff.Amounts;
import offbox.analysis.diff.ChangeColors;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.FunctionChange;
import offbox.analysis.diff.stats.Change;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Side;
import offbox.analysis.tree.CallTree;
import offbox.viewer.flame.FlameView;
import offbox.viewer.flame.LinkedStyle;
import offbox.viewer.state.FunctionMenu;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.Selection;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Menus;
import org.jspecify.annotations.Nullable;

/** A flame graph of one side, coloured and described by what changed. */
final class ChangeFlame extends LinkedStyle {
    final FlameView view;
    private final ComparisonState state;
    private final ObservableBooleanValue byFunction;
    private @Nullable Comparison newest;

    /** The view shows the old tree until it has laid out the new one. */
    private @Nullable Comparison onScreen;

    private Side side = Side.AFTER;

    /** @param byFunction use the usual colours, and not those of change */
    ChangeFlame(FlameView view, ComparisonState state, ObservableBooleanValue byFunction) {
        super(state, view);
        this.view = view;
        this.state = state;
        this.byFunction = byFunction;
        view.setFlameStyle(this);
        view.setOnSelect(state::select);
        Menus.onRequest(view, () -> FunctionMenu.items(state, view));
        view.addEventHandler(MouseEvent.MOUSE_CLICKED, click -> {
            if (click.getClickCount() == 2 && state.selection().hasFunction() && state.hasCode()) {
                state.show(PaneId.SOURCE);
            }
        });
        byFunction.addListener((property, old, chosen) -> view.repaint());
        state.selectionProperty().addListener((property, old, selection) -> showSelection());
        showSelection();
    }

    void show(Comparison comparison, Side shown) {
        CallTree visible = view.tree();
        onScreen = visible == null ? null : comparisonOf(visible);
        newest = comparison;
        side = shown;
        view.setTree(
                comparison.tree(shown),
                shown == Side.AFTER ? 1 / comparison.scale().factor() : 1);
    }

    @Override
    public int fill(CallTree tree, int node, FlameColors colors) {
        Change change = change(tree, node);
        return byFunction.get() || change == null
                ? colors.fill(tree, node)
                : new ChangeColors(colors.dark()).fill(change);
    }

    @Override
    public String note(CallTree tree, int node) {
        Change change = change(tree, node);
        if (change == null || (!change.verdict().changed() && node != CallTree.ROOT)) {
            return "";
        }
        return node == CallTree.ROOT || side == Side.BEFORE
                ? Objects.requireNonNull(comparisonOf(tree)).amounts().format(side, change.of(side))
                : ChangeText.brief(change);
    }

    @Override
    public Facts describe(CallTree tree, int node) {
        Comparison comparison = comparisonOf(tree);
        Facts facts = comparison == null
                ? new Facts()
                : describe(comparison.amounts(), comparison.paths().of(node), "total");
        if (comparison != null && node != CallTree.ROOT && !tree.inlined(node)) {
            addOwnCost(facts, comparison, tree.function(node));
        }
        String binary = tree.functions().binaryName(tree.function(node));
        return binary.isEmpty() ? facts : facts.add("Binary", binary + (tree.inlined(node) ? ", inlined" : ""));
    }

    /** @param kind "own" or "total" */
    static Facts describe(Amounts amounts, Change change, String kind) {
        String cost = kind.equals("own") ? "Own" : "Total";
        Facts facts = new Facts()
                .add("Verdict", ChangeText.verdict(change.verdict()))
                .add(cost + " before", amounts.describe(Side.BEFORE, change.before()))
                .add(cost + " after", amounts.describe(Side.AFTER, change.after()))
                .add("Change", amounts.delta(change.delta()));
        return change.before() == 0 || change.after() == 0
                ? facts
                : facts.add("Ratio", ChangeText.ratio(change) + "  (" + ChangeText.interval(change) + ")");
    }

    /** That of the table, which is of all the function's paths. */
    private static void addOwnCost(Facts facts, Comparison comparison, int function) {
        FunctionChange row = comparison.row(function);
        if (row != null
                && !comparison.judgesTotals()
                && row.own().before() + row.own().after() > 0) {
            Amounts amounts = comparison.amounts();
            facts.add(
                    "Own, on all paths",
                    arrow(amounts, row.own().before(), row.own().after()) + ", "
                            + ChangeText.verdict(row.own().verdict()));
            long before = comparison.inlinedInto(Side.BEFORE, function);
            long after = comparison.inlinedInto(Side.AFTER, function);
            if (before + after > 0) {
                facts.add("Of that, inlined", arrow(amounts, (double) before, (double) after));
            }
        }
    }

    private static String arrow(Amounts amounts, double before, double after) {
        return amounts.format(Side.BEFORE, before) + " → " + amounts.format(Side.AFTER, after);
    }

    private void showSelection() {
        Selection selection = state.selection();
        view.selectedProperty().set(selection.path().isEmpty() ? null : selection.path());
        if (selection.hasFunction() && !view.isFocused()) {
            view.revealSelection();
        }
    }

    private @Nullable Change change(CallTree tree, int node) {
        Comparison comparison = comparisonOf(tree);
        return comparison == null ? null : comparison.paths().of(node);
    }

    private @Nullable Comparison comparisonOf(CallTree tree) {
        return holds(newest, tree) ? newest : holds(onScreen, tree) ? onScreen : null;
    }

    private static boolean holds(@Nullable Comparison comparison, CallTree tree) {
        return comparison != null
                && (tree.equals(comparison.tree(Side.BEFORE)) || tree.equals(comparison.tree(Side.AFTER)));
    }
}
