package offbox.viewer.shell;

import javafx.beans.property.ObjectProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.Measure;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Menus;
import org.jspecify.annotations.Nullable;

/** Chooses a cost of its own for the second pane. */
final class SecondCostMenu extends MenuButton {
    private static final String SAME = "As above";

    /** @param cost null for that of the first pane */
    SecondCostMenu(RecordingState state, ObjectProperty<@Nullable Measure> cost) {
        super(SAME, Labels.of("Cost", "muted"), new MenuItem());
        getStyleClass().addAll("quiet", "small-text");
        setAccessibleText("Cost of the second pane");
        setMnemonicParsing(false);
        setMaxWidth(200);
        textProperty().bind(cost.map(Measure::label).orElse(SAME));
        setOnShowing(event -> {
            getItems().setAll(Menus.radio(SAME, cost.get() == null, () -> cost.set(null)), new SeparatorMenuItem());
            for (Measure measure : state.analyzer().measures().offered()) {
                getItems().add(Menus.radio(measure.label(), measure.equals(cost.get()), () -> cost.set(measure)));
            }
        });
    }
}
