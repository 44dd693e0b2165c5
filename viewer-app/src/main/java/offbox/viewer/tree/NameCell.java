package offbox.viewer.tree;

import java.util.function.Consumer;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableIntegerValue;
import javafx.beans.value.WeakChangeListener;
import javafx.geometry.Pos;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import offbox.analysis.CallTree;
import offbox.analysis.FunctionTable;
import offbox.viewer.state.FunctionColumn;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.FunctionLabel;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The first cell of a row of the tree: indentation, the mark of a chain, the chevron that opens it, and the name. */
final class NameCell extends HBox {
    static final double INDENT = 14;
    private static final double CHEVRON_WIDTH = 18;

    private final RecordingState state;
    private final ObservableIntegerValue hiddenLevels;
    private final FontIcon chainMark = new FontIcon(Feather.CORNER_DOWN_RIGHT);
    private final StackPane indentation = new StackPane(chainMark);
    private final FontIcon chevron = new FontIcon(Feather.CHEVRON_RIGHT);
    private final FunctionLabel label = new FunctionLabel();
    private final ChangeListener<Number> onScroll = (property, old, levels) -> indent();
    private @Nullable TreeRow row;

    /** Deep in a tree, {@code hiddenLevels} of the indentation are scrolled away to the left. */
    NameCell(RecordingState state, ObservableIntegerValue hiddenLevels, Consumer<TreeRow> onToggle) {
        this.state = state;
        this.hiddenLevels = hiddenLevels;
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
        hiddenLevels.addListener(new WeakChangeListener<>(onScroll));
    }

    private void indent() {
        double width = row == null ? 0 : INDENT * Math.max(0, row.level() - hiddenLevels.get());
        indentation.setMinWidth(width);
        indentation.setMaxWidth(width);
        chainMark.setVisible(row != null && row.chained() && width > 0);
    }

    void show(TreeRow row) {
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
                    row.analysis().functions().equals(state.functions()) && state.matches(row.function()));
        } else {
            FunctionColumn.show(state, label, tree.functions(), row.function(), tree.inlined(row.node()));
        }
    }
}
