package offbox.viewer.compare;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Transform;
import offbox.analysis.tree.FunctionTable;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Notices;

/** The context menu of the selected function. Its transforms act on both sides. */
final class ChangeMenu {
    private ChangeMenu() {}

    static List<MenuItem> items(ComparisonState state, Node owner) {
        Comparison comparison = state.comparison();
        if (comparison == null || state.pickedFunction() == FunctionTable.NONE) {
            return List.of();
        }
        FunctionRef ref = comparison.functionTable().ref(state.pickedFunction());
        return List.of(
                item(state, "Focus on this function", Transform.focus(ref)),
                item(state, "Drop its samples", Transform.drop(ref)),
                item(state, "Merge into its caller", Transform.merge(ref)),
                item(state, "Collapse its recursion", Transform.collapseRecursion(ref)),
                new SeparatorMenuItem(),
                Buttons.item("Copy name", () -> Notices.copy(owner, ref.name())));
    }

    private static MenuItem item(ComparisonState state, String text, Transform transform) {
        MenuItem item = Buttons.item(text, () -> state.reshape(shape -> shape.plus(transform)));
        item.setDisable(state.shapeProperty().get().transforms().contains(transform));
        return item;
    }
}
