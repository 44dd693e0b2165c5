package offbox.viewer.widgets;

import javafx.concurrent.Worker;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import offbox.viewer.theme.Spacing;

/** The stage and progress of a background job, with a button that cancels it. */
public final class LoadingView extends VBox {
    public LoadingView(String title, Worker<?> worker) {
        ProgressBar bar = new ProgressBar();
        bar.getStyleClass().add("small");
        bar.setPrefWidth(360);
        bar.setAccessibleText("Progress");
        bar.progressProperty().bind(worker.progressProperty());
        Label stage = Labels.of("", "muted");
        stage.textProperty().bind(worker.messageProperty());
        Button cancel = Buttons.text("Cancel", null, worker::cancel);
        cancel.setCancelButton(true);
        getChildren().addAll(Labels.of(title, "heading"), bar, stage, cancel);
        setAlignment(Pos.CENTER);
        setSpacing(Spacing.M);
    }
}
