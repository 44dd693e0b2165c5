package offbox.viewer.overview;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;

/** What was recorded, and where its cost is. */
public final class OverviewPane extends RecordingPane {
    private static final double NARROWEST_COLUMN = 300;

    private final OverviewModel model;
    private final SummaryPanels summary;
    private final LeaderLists leaders;
    private final HBox columns = new HBox(Spacing.M);
    private final VBox page;
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);

    public OverviewPane(RecordingState state) {
        super(state);
        model = new OverviewModel(state);
        summary = new SummaryPanels(model);
        leaders = new LeaderLists(state, model);
        page = new VBox(Spacing.M, summary.figures, summary.diagnostics, columns);
        page.getStyleClass().add("page");
        page.setVisible(false);
        ScrollPane scroller = new ScrollPane(page);
        scroller.setFitToWidth(true);
        scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
        setCenter(scroller);
        getStyleClass().add("overview");
        Theme.addStylesheet(this, OverviewPane.class, "overview.css");

        whenChanged(this::arrange, widthProperty());
        whenChanged(model::summarize, state.analyzerProperty());
        whenChanged(model::rank, state.analysisProperty());
        whenChanged(this::showSummary, model.summary, palette);
        whenChanged(
                this::showLeaders,
                model.leaders,
                palette,
                state.selectionProperty(),
                state.matchesProperty(),
                state.coloursProperty());
    }

    /** Three columns, or as many as fit. */
    private void arrange() {
        int count = Math.max(1, Math.min(3, (int) (getWidth() / NARROWEST_COLUMN)));
        if (count == columns.getChildren().size()) {
            return;
        }
        List<List<Node>> panels = switch (count) {
            case 1 ->
                List.of(List.of(
                        leaders.functions,
                        leaders.threads,
                        leaders.binaries,
                        summary.recording,
                        summary.contents,
                        summary.qualities));
            case 2 ->
                List.of(
                        List.of(leaders.functions, leaders.threads, leaders.binaries),
                        List.of(summary.recording, summary.contents, summary.qualities));
            default ->
                List.of(
                        List.of(leaders.functions, summary.qualities),
                        List.of(leaders.threads, leaders.binaries),
                        List.of(summary.recording, summary.contents));
        };
        columns.getChildren().setAll(panels.stream().map(OverviewPane::column).toList());
    }

    private static VBox column(List<Node> panels) {
        VBox column = new VBox(Spacing.M, panels.toArray(Node[]::new));
        panels.forEach(panel -> VBox.setVgrow(panel, Priority.ALWAYS));
        column.setMinWidth(0);
        column.setPrefWidth(0);
        HBox.setHgrow(column, Priority.ALWAYS);
        return column;
    }

    private void showSummary() {
        RecordingSummary counted = model.summary.get();
        if (counted != null) {
            summary.show(counted, state.source().name(), palette.getValue());
            page.setVisible(true);
        }
    }

    private void showLeaders() {
        Leaders ranked = model.leaders.get();
        if (ranked != null) {
            leaders.show(ranked, palette.getValue());
        }
    }
}
