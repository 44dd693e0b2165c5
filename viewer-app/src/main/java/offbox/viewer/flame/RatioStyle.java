package offbox.viewer.flame;

import java.util.function.Supplier;
import offbox.analysis.counters.RatioColors;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.tree.CallTree;
import offbox.viewer.state.ViewState;
import offbox.viewer.widgets.Facts;
import org.jspecify.annotations.Nullable;

/** Colours by a ratio of two events while there is one for the tree on screen. */
class RatioStyle extends LinkedStyle {
    private final Supplier<@Nullable RatioColors> current;

    RatioStyle(ViewState state, FlameView view, Supplier<@Nullable RatioColors> current) {
        super(state, view);
        this.current = current;
    }

    @Override
    public int fill(CallTree tree, int node, FlameColors colors) {
        RatioColors ratios = ratiosOf(tree);
        return ratios == null ? super.fill(tree, node, colors) : ratios.fill(node, colors);
    }

    @Override
    public String note(CallTree tree, int node) {
        RatioColors ratios = ratiosOf(tree);
        return ratios == null ? super.note(tree, node) : ratios.ratio().format(ratios.valueAt(node));
    }

    @Override
    public Facts describe(CallTree tree, int node) {
        RatioColors ratios = ratiosOf(tree);
        Facts facts = super.describe(tree, node);
        return ratios == null ? facts : facts.add(ratios.ratio().title(), ratios.describe(node));
    }

    private @Nullable RatioColors ratiosOf(CallTree tree) {
        RatioColors ratios = current.get();
        return ratios != null && ratios.tree().equals(tree) ? ratios : null;
    }
}
