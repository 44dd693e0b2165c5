package offbox.viewer.compare;

import java.util.HashMap;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.layout.BorderPane;
import offbox.analysis.query.Side;
import offbox.viewer.state.RecordingState;
import offbox.viewer.symbols.SymbolsPane;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.Segmented;

/** The binaries and symbol sources of one side at a time. */
final class SourcesPane extends BorderPane {
    private final ComparisonState state;
    private final ObjectProperty<Side> side = new SimpleObjectProperty<>(Side.BEFORE);
    private final Map<RecordingState, SymbolsPane> panes = new HashMap<>();

    SourcesPane(ComparisonState state) {
        this.state = state;
        setTop(new PaneToolbar(
                new Segmented<>("Side", side).option(Side.BEFORE, "Before").option(Side.AFTER, "After"),
                Labels.of("Each side has its own symbol sources.", "muted", "small-text")));
        setMinSize(0, 0);
        side.addListener((property, old, chosen) -> show());
        state.sidesProperty().addListener((property, old, swapped) -> show());
        show();
    }

    private void show() {
        setCenter(panes.computeIfAbsent(state.side(side.get()), SymbolsPane::new));
    }
}
