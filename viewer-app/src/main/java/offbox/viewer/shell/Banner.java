package offbox.viewer.shell;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.HBox;
import offbox.viewer.state.LoadService;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A line under the toolbar for what the user must not miss: a failed or unfinished load, or a cost that is not there. */
final class Banner extends HBox {
    private final RecordingState state;
    private final LoadService loader;

    Banner(RecordingState state, LoadService loader) {
        this.state = state;
        this.loader = loader;
        getStyleClass().add("banner");
        for (ObservableValue<?> cause :
                List.of(state.analysisProperty(), loader.problemProperty(), loader.runningProperty())) {
            cause.addListener((property, old, value) -> refresh());
        }
        refresh();
    }

    private void refresh() {
        String problem = loader.problemProperty().get();
        String refusal = state.analyzer().measures().refusal(state.query());
        String partial = state.profile().partial() ? " Only a part of the recording is shown." : "";
        if (loader.isRunning()) {
            Labels.show(this, false);
        } else if (!problem.isEmpty() || !partial.isEmpty()) {
            show((problem.isEmpty() ? "Loading was cancelled." : problem) + partial, "Load again", loader::reload);
        } else if (refusal != null) {
            show(
                    refusal,
                    "Keep " + state.analysis().measure().label(),
                    () -> state.update(
                            query -> query.withMeasure(state.analysis().measure())));
        } else {
            Labels.show(this, false);
        }
    }

    private void show(String message, String actionText, Runnable action) {
        FontIcon icon = new FontIcon(Feather.ALERT_TRIANGLE);
        icon.getStyleClass().add("warning");
        getChildren().setAll(icon, Labels.wrapping(message), Buttons.text(actionText, null, action));
        Labels.show(this, true);
    }
}
