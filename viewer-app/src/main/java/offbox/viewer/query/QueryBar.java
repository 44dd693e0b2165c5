package offbox.viewer.query;

import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Buttons;
import org.kordamp.ikonli.feather.Feather;

/** The toolbar of a recording. */
public final class QueryBar extends HBox {
    private final SearchField search;

    /** The leading controls stand at its left end. */
    public QueryBar(RecordingState state, Settings settings, Node... leading) {
        super(leading);
        search = RecordingSearch.fieldFor(state);
        FilterChips chips = new FilterChips(state);
        HBox.setHgrow(chips, Priority.ALWAYS);
        Button undo = Buttons.icon(Feather.CORNER_UP_LEFT, "Undo", state.history()::undo);
        undo.disableProperty().bind(state.history().canUndo().not());
        Button redo = Buttons.icon(Feather.CORNER_UP_RIGHT, "Redo", state.history()::redo);
        redo.disableProperty().bind(state.history().canRedo().not());
        getChildren()
                .addAll(
                        new CostMenu(state),
                        new StacksMenu(state),
                        new MyCodeSwitch(state, state.queryProperty(), settings),
                        search,
                        chips,
                        new HBox(undo, redo));
        getStyleClass().add("query-bar");
        setFillHeight(false);
    }

    public void focusSearch() {
        search.requestFocus();
    }
}
