package offbox.viewer.compare;

import java.nio.file.Path;
import java.util.function.Consumer;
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

/** A side's name, size and filters, over its timeline or its runs. It moves to the other half when the sides are swapped. */
final class SidePanel extends BorderPane {
    private final Label role = Labels.whole("", "side-role");
    private final Label size = Labels.of("", "muted", "small-text");
    private final @Nullable TimelinePane timeline;
    private final @Nullable RunBars runs;

    /** @param open opens a run in a tab of its own */
    SidePanel(ComparedSide side, Consumer<Path> open) {
        RecordingState recording = side.recording();
        timeline = side.hasManyRuns() ? null : new TimelinePane(recording);
        runs = side.hasManyRuns() ? new RunBars(side.files(), open) : null;
        Label name =
                Buttons.named(Labels.of(side.name(), "strong"), side.place().toString());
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
        setCenter(runs != null ? runs : timeline);
        setTop(header);
    }

    /** @param progress what the next result waits for, or "" */
    void show(Side side, @Nullable Comparison comparison, String progress) {
        role.setText(side.of("Before", "After"));
        size.setText(
                !progress.isEmpty() ? progress + "…" : comparison == null ? "" : ChangeText.size(comparison, side));
        if (runs != null && comparison != null) {
            runs.show(comparison, side);
        }
    }

    void close() {
        if (timeline != null) {
            timeline.close();
        }
    }
}
