package offbox.viewer.query;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import offbox.analysis.query.Measure;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Menus;

/** Chooses the event and the cost. */
public final class CostMenu extends MenuButton {
    public CostMenu(RecordingState state) {
        setGraphic(Labels.of("Cost", "muted"));
        setAccessibleText("Cost");
        setMnemonicParsing(false);
        setMinWidth(USE_PREF_SIZE);
        setMaxWidth(280);
        state.analysisProperty().addListener((property, old, analysis) -> fill(state));
        fill(state);
    }

    private void fill(RecordingState state) {
        Measure current = state.analysis().measure();
        setText(current.label());
        List<MenuItem> items = new ArrayList<>();
        for (Measure measure : state.analyzer().measures().offered()) {
            items.add(Menus.radio(
                    measure.label(), measure.equals(current), () -> state.update(query -> query.withMeasure(measure))));
        }
        getItems().setAll(items);
    }
}
