package offbox.viewer.compare;

import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import offbox.analysis.diff.ChangeText;
import offbox.analysis.diff.Comparison;
import offbox.analysis.query.Side;
import offbox.viewer.query.FilterChips;
import offbox.viewer.state.RecordingState;
import offbox.viewer.timeline.TimelinePane;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** One recording's name, size, filters and timeline. It moves to the other half when the sides are swapped. */
final class SidePanel extends BorderPane {
    private final Label role = Labels.whole("", "side-role");
    private final Label size = Labels.of("", "muted", "small-text");
    private final TimelinePane timeline;

    SidePanel(RecordingState recording, String fileName) {
        timeline = new TimelinePane(recording);
        Label name = Buttons.named(
                Labels.of(fileName, "strong"), recording.source().file().toString());
        name.setMaxWidth(280);
        FilterChips chips = new FilterChips(recording);
        chips.setAlignment(Pos.CENTER_RIGHT);
        chips.setPrefWrapLength(0);
        HBox.setHgrow(chips, Priority.ALWAYS);
        ProgressIndicator loading = new ProgressIndicator();
        loading.setPrefSize(14, 14);
        loading.setAccessibleText("Loading");
        HBox header = new HBox(role, name, size, chips);
        recording.loadingProperty().addListener((property, old, busy) -> {
            header.getChildren().remove(loading);
            if (busy) {
                header.getChildren().add(3, loading);
            }
        });
        header.getStyleClass().add("side-header");
        header.setFillHeight(false);
        setMinSize(0, 0);
        setCenter(timeline);
        setTop(header);
    }

    void show(Side side, @Nullable Comparison comparison) {
        role.setText(side.of("Before", "After"));
        size.setText(comparison == null ? "" : ChangeText.size(comparison, side));
    }

    void close() {
        timeline.close();
    }
}
