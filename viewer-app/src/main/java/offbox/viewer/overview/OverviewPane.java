package offbox.viewer.overview;

import java.util.List;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.viewer.state.RecordingPane;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Scroller;

/** What was recorded, and where its cost is. */
public final class OverviewPane extends RecordingPane {
    private static final double NARROWEST_COLUMN = 300;
    private static final int FEWEST_ROWS = 10;
    private static final double ROW_HEIGHT = 24;
    /** The figures, the margins and a list's heading. */
    private static final double FIXED_HEIGHT = 138;

    private final OverviewModel model;
    private final SummaryPanels summary;
    private final LeaderLists leaders;
    private final HBox columns = new HBox(Spacing.M);
    /** How many rows of functions fill the pane. */
    private final IntegerProperty room = new SimpleIntegerProperty(FEWEST_ROWS);

    private final VBox page;
    private List<List<Node>> arranged = List.of();
    private final ObservableValue<Palette> palette = Theme.paletteOf(this);

    public OverviewPane(RecordingState state) {
        super(state);
        model = new OverviewModel(state);
        summary = new SummaryPanels(model);
        leaders = new LeaderLists(state, model);
        NotebookPanel notebook = new NotebookPanel(state.notebook());
        whenChanged(notebook::refresh, state.notebook().contentProperty());
        FindingsPanel findings = new FindingsPanel(state.findings());
        whenChanged(findings::refresh, state.findings().foundProperty());
        page = new VBox(Spacing.M, summary.warnings, findings, notebook, summary.figures, columns, summary.notes);
        page.getStyleClass().add("page");
        page.setVisible(false);
        setCenter(new Scroller(page));
        getStyleClass().add("overview");
        Theme.addStylesheet(this, OverviewPane.class, "overview.css");

        whenChanged(this::arrange, widthProperty(), state.analyzerProperty());
        whenChanged(
                this::measureRoom, heightProperty(), summary.warnings.heightProperty(), summary.notes.heightProperty());
        whenChanged(model::summarize, state.analyzerProperty());
        whenChanged(model::rank, state.analysisProperty());
        whenChanged(this::showSummary, model.summary, palette);
        whenChanged(
                this::showLeaders,
                model.leaders,
                room,
                palette,
                state.selectionProperty(),
                state.matchesProperty(),
                state.coloursProperty());
    }

    /** Three columns, or as many as fit. */
    private void arrange() {
        int count = Math.max(1, Math.min(3, (int) (getWidth() / NARROWEST_COLUMN)));
        // The stacks' panel goes where there is room for it.
        boolean longLists =
                state.profile().threads().size() + state.profile().binaries().size() > FEWEST_ROWS;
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
                        List.of(leaders.functions),
                        longLists
                                ? List.of(leaders.threads, leaders.binaries)
                                : List.of(leaders.threads, leaders.binaries, summary.qualities),
                        longLists
                                ? List.of(summary.recording, summary.contents, summary.qualities)
                                : List.of(summary.recording, summary.contents));
        };
        if (!panels.equals(arranged)) {
            arranged = panels;
            columns.getChildren()
                    .setAll(panels.stream().map(OverviewPane::column).toList());
        }
    }

    private void measureRoom() {
        double free = getHeight() - FIXED_HEIGHT;
        for (VBox panel : List.of(summary.warnings, summary.notes)) {
            free -= panel.isManaged() ? panel.getHeight() + Spacing.M : 0;
        }
        room.set(Math.max(FEWEST_ROWS, (int) (free / ROW_HEIGHT)));
    }

    private static VBox column(List<Node> panels) {
        VBox column = new VBox(Spacing.M, panels.toArray(Node[]::new));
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
            leaders.show(ranked, palette.getValue(), room.get());
        }
    }
}
