package offbox.viewer.tree;

import java.util.function.Consumer;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import javafx.geometry.Pos;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.viewer.state.FunctionColumn;
import offbox.viewer.state.ViewState;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.FunctionLabel;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The first cell of a row of the tree: indentation, the mark of a chain, the chevron that opens it, and the name. */
final class NameCell<T extends Trees> extends HBox {
    private static final double CHAIN_MARK_WIDTH = 11;
    private static final double CHEVRON_WIDTH = 18;

    private final ViewState state;
    private final ObservableValue<Indentation> steps;
    private final FontIcon chainMark = new FontIcon(Feather.CORNER_DOWN_RIGHT);
    private final StackPane indentation = new StackPane(chainMark);
    private final FontIcon chevron = new FontIcon(Feather.CHEVRON_RIGHT);
    private final FunctionLabel label = new FunctionLabel();
    private final ChangeListener<Indentation> onScroll = (property, old, changed) -> indent();
    private @Nullable TreeRow<T> row;

    NameCell(ViewState state, ObservableValue<Indentation> steps, Consumer<TreeRow<T>> onToggle) {
        this.state = state;
        this.steps = steps;
        StackPane handle = new StackPane(chevron);
        handle.getStyleClass().add("tree-handle");
        handle.setMinWidth(CHEVRON_WIDTH);
        handle.addEventHandler(MouseEvent.MOUSE_PRESSED, press -> {
            if (row != null && chevron.isVisible() && press.isPrimaryButtonDown()) {
                onToggle.accept(row);
            }
        });
        handle.addEventHandler(MouseEvent.MOUSE_CLICKED, MouseEvent::consume);
        chainMark.getStyleClass().add("chain-mark");
        indentation.setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(indentation, handle, label);
        setAlignment(Pos.CENTER_LEFT);
        setMinWidth(0);
        steps.addListener(new WeakChangeListener<>(onScroll));
        // A new cell is filled before it joins the scene, whose theme its colour depends on.
        Theme.paletteOf(this).addListener((property, old, palette) -> {
            if (row != null) {
                show(row);
            }
        });
    }

    private void indent() {
        double width = row == null ? 0 : steps.getValue().of(row.level());
        indentation.setMinWidth(width);
        indentation.setMaxWidth(width);
        chainMark.setVisible(row != null && row.chained() && width >= CHAIN_MARK_WIDTH);
    }

    void show(TreeRow<T> row) {
        this.row = row;
        CallTree tree = row.tree();
        indent();
        chevron.setVisible(tree.hasChildren(row.node()));
        chevron.setRotate(row.open() ? 90 : 0);
        if (row.function() == FunctionTable.NONE) {
            label.show(tree.name(row.node()), null, "", false);
        } else if (tree.inferred(row.node())) {
            label.show(
                    tree.name(row.node()),
                    null,
                    "inferred",
                    state.isCurrent(row.functions()) && state.matches(row.function()));
        } else {
            FunctionColumn.show(state, label, tree.functions(), row.function(), tree.inlined(row.node()));
        }
    }
}
