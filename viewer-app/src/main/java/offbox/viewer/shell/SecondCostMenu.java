package offbox.viewer.shell;

import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import offbox.analysis.query.Measure;
import offbox.viewer.query.CostMenu;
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
        textProperty().bind(Bindings.createStringBinding(() -> nameOf(state, cost.get()), cost, state.queryProperty()));
        setOnShowing(event -> {
            getItems().setAll(Menus.radio(SAME, cost.get() == null, () -> cost.set(null)), new SeparatorMenuItem());
            getItems().addAll(CostMenu.items(state, cost.get(), cost::set));
        });
    }

    /** No chip tells of the idle time that only this pane sets aside. */
    private static String nameOf(RecordingState state, @Nullable Measure measure) {
        if (measure == null) {
            return SAME;
        }
        boolean aside = RecordingState.takesWaits(state.query().withMeasure(measure))
                && !RecordingState.takesWaits(state.query());
        return CostMenu.nameOf(state, measure) + (aside ? ", not idle" : "");
    }
}
