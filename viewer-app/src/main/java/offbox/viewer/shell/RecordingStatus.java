package offbox.viewer.shell;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.analysis.Analysis;
import offbox.analysis.query.Flaws;
import offbox.diagnostics.Diagnostic;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.LoadService;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.symbols.Remedy;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Scroller;
import org.controlsfx.control.PopOver;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;

/** The status bar: what the numbers rest on, the progress of a load, and the diagnostics. */
final class RecordingStatus extends StatusBar {
    private static final double POP_OVER_WIDTH = 560;

    private final RecordingState state;
    private final LoadService loader;
    private final LatestJob job = new LatestJob();

    RecordingStatus(RecordingState state, LoadService loader) {
        this.state = state;
        this.loader = loader;
        setText("");
        state.analysisProperty().addListener((property, old, analysis) -> {
            summarize();
            if (!analysis.measure().equals(old.measure())) {
                showItems();
            }
        });
        state.analyzerProperty().addListener((property, old, analyzer) -> showItems());
        loader.runningProperty().addListener((property, old, running) -> showItems());
        loader.messageProperty().addListener((property, old, stage) -> {
            if (old.isEmpty()) {
                showItems();
            }
        });
        summarize();
        showItems();
    }

    private void summarize() {
        Analysis analysis = state.analysis();
        job.submit(() -> StatusLine.of(analysis), this::setText);
    }

    private void showItems() {
        List<Node> items = new ArrayList<>();
        List<Diagnostic> diagnostics =
                Flaws.of(state.analysis().profile(), state.analysis().measure());
        if (state.profile().partial()) {
            items.add(Labels.of("Partial", "badge", "warning"));
        }
        // A load that ends before its first report shows no progress bar.
        if (loader.isRunning() && !loader.getMessage().isEmpty()) {
            addProgress(items);
        } else if (!diagnostics.isEmpty()) {
            addDiagnostics(items, diagnostics);
        }
        HBox box = new HBox(Spacing.S, items.toArray(Node[]::new));
        box.setAlignment(Pos.CENTER_RIGHT);
        getRightItems().setAll(box);
    }

    private void addProgress(List<Node> items) {
        Label stage = Labels.of("", "muted");
        stage.textProperty().bind(loader.messageProperty());
        ProgressBar bar = new ProgressBar();
        bar.getStyleClass().add("small");
        bar.setPrefWidth(160);
        bar.setAccessibleText("Progress");
        bar.progressProperty().bind(loader.progressProperty());
        items.addAll(List.of(stage, bar, Buttons.link("Cancel", loader::cancel)));
    }

    private void addDiagnostics(List<Node> items, List<Diagnostic> diagnostics) {
        List<Diagnostic> warnings = diagnostics.stream()
                .filter(each -> each.severity() == Diagnostic.Severity.WARNING)
                .toList();
        Button button = Buttons.quiet(
                warnings.isEmpty() ? Units.count(diagnostics.size(), "note") : Units.count(warnings.size(), "warning"),
                warnings.isEmpty() ? Feather.INFO : Feather.ALERT_TRIANGLE,
                () -> {});
        button.setOnAction(event -> popOver(diagnostics).show(button, 0));
        button.getGraphic().getStyleClass().add(warnings.isEmpty() ? "accent" : "warning");
        items.add(button);
        if (warnings.stream().anyMatch(warning -> warning.topic() == Diagnostic.Topic.SYMBOLS)) {
            items.add(Buttons.named(Buttons.link("Fix", () -> state.show(PaneId.SYMBOLS)), "Add the missing symbols"));
        }
    }

    private PopOver popOver(List<Diagnostic> diagnostics) {
        VBox list = new VBox(Spacing.M);
        list.setPadding(new Insets(Spacing.S));
        diagnostics.forEach(diagnostic -> list.getChildren().add(Remedy.view(state, diagnostic)));
        ScrollPane scroll = new Scroller(list) {
            /** A scroll pane asks for its content's height without giving a width, so text would count as unwrapped. */
            @Override
            protected double computePrefHeight(double width) {
                return list.prefHeight(POP_OVER_WIDTH);
            }
        };
        scroll.setPrefWidth(POP_OVER_WIDTH);
        scroll.setMaxHeight(400);
        PopOver popOver = new PopOver(scroll);
        popOver.setDetachable(false);
        popOver.setAnimated(false);
        popOver.setArrowSize(0);
        popOver.setCornerRadius(0);
        popOver.setArrowLocation(PopOver.ArrowLocation.BOTTOM_RIGHT);
        return popOver;
    }
}
