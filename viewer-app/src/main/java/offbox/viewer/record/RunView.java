package offbox.viewer.record;

import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import offbox.viewer.record.RecordRun.Phase;
import offbox.viewer.record.RecordRun.Status;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.CommandLineBox;
import offbox.viewer.widgets.EmptyState;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Notices;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The right side of the Record page: the perf line, what perf and the command print, and how the recording stands. */
final class RunView extends VBox {
    private final StackPane perfLine = new StackPane();
    private final TextArea output = new TextArea();
    private final Node nothingYet =
            new EmptyState(Feather.TERMINAL, "Nothing recorded yet", "What perf and the command print appears here.");
    private final HBox banner = new HBox();
    private final ProgressBar progress = new ProgressBar(0);
    private final StackPane log = new StackPane(output, nothingYet);
    private final Node processes;
    private @Nullable Status shown;

    RunView(Node processes) {
        this.processes = processes;
        output.setEditable(false);
        output.setWrapText(true);
        output.setAccessibleText("Output");
        output.setVisible(false);
        output.getStyleClass().add("mono");
        VBox.setVgrow(processes, Priority.ALWAYS);
        log.setMinHeight(0);
        log.getStyleClass().add("record-log");
        VBox.setVgrow(log, Priority.ALWAYS);
        progress.setMaxWidth(Double.MAX_VALUE);
        progress.setMinHeight(USE_PREF_SIZE);
        progress.getStyleClass().add("small");
        Labels.show(banner, false);
        progress.setVisible(false);
        setSpacing(Spacing.S);
        setMinWidth(0);
        StackPane status = new StackPane(banner, progress);
        status.managedProperty().bind(banner.managedProperty());
        StackPane.setAlignment(progress, Pos.BOTTOM_CENTER);
        // Last, so that the rows of the list stay under the pointer when a choice makes it appear.
        getChildren().addAll(status, processes, log, perfLine);
        getStyleClass().add("record-run");
    }

    /** Null while the form is not complete. */
    void showPerfLine(@Nullable String line) {
        perfLine.getChildren().clear();
        if (line != null) {
            perfLine.getChildren().add(new CommandLineBox(line));
        }
        Labels.show(perfLine, line != null);
    }

    /** The list takes the place of the output. */
    void showProcesses(boolean listed) {
        Labels.show(processes, listed);
        Labels.show(log, !listed);
    }

    void show(Status status) {
        nothingYet.setVisible(false);
        output.setVisible(true);
        if (!status.output().equals(output.getText())) {
            output.setText(status.output());
            output.end();
        }
        // An endless animation would take CPU time from the program that is being measured.
        boolean counted = !status.phase().isOver() && status.fraction() >= 0;
        progress.setVisible(counted);
        progress.setProgress(counted ? status.fraction() : 0);
        if (shown == null || shown.phase() != status.phase() || !shown.message().equals(status.message())) {
            showBanner(status.phase(), status.message());
        }
        shown = status;
    }

    private void showBanner(Phase phase, String message) {
        FontIcon icon = new FontIcon(
                switch (phase) {
                    case RECORDING -> Feather.DISC;
                    case PREPARING, FINISHING -> Feather.LOADER;
                    case DONE -> Feather.CHECK_CIRCLE;
                    case FAILED -> Feather.ALERT_TRIANGLE;
                    case CANCELLED -> Feather.INFO;
                });
        String tone = switch (phase) {
            case RECORDING -> "danger";
            case DONE -> "success";
            case FAILED -> "warning";
            default -> "accent";
        };
        icon.getStyleClass().add(tone);
        var text = Labels.wrapping(message);
        text.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(text, Priority.ALWAYS);
        banner.getChildren().setAll(icon, text);
        if (phase == Phase.FAILED) {
            banner.getChildren().add(Buttons.icon(Feather.COPY, "Copy the message", () -> Notices.copy(this, message)));
        }
        banner.getStyleClass().setAll("record-banner", tone);
        Labels.show(banner, true);
    }
}
