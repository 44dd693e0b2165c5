package offbox.viewer.source;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.diagnostics.Diagnostic;
import offbox.viewer.state.RecordingState;
import offbox.viewer.symbols.Remedy;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** Half of the pane: a title, what is missing and how to get it, and a table. */
final class CodePanel extends BorderPane {
    private final Label cause = Labels.wrapping("");
    private final Label remedy = Labels.wrapping("", "muted");
    private final FlowPane fixes = new FlowPane(Spacing.XS, Spacing.XS);
    private final VBox problem = new VBox(Spacing.XS, cause, remedy, fixes);

    CodePanel(CodeTable table, Node... title) {
        HBox header = new HBox(title);
        header.getStyleClass().add("side-title");
        header.setFillHeight(false);
        header.setMinWidth(0);
        problem.getStyleClass().add("side-problem");
        setTop(new VBox(header, problem));
        setCenter(table.view);
        setMinSize(0, 0);
    }

    /** With a button in place of each flag that its remedy names. */
    void showProblem(@Nullable Diagnostic diagnostic, RecordingState state) {
        String advice = diagnostic == null ? null : diagnostic.remedy();
        showProblem(
                diagnostic,
                advice == null ? null : Remedy.withoutFlags(advice),
                advice == null ? List.of() : Remedy.buttons(state, advice));
    }

    void showProblem(@Nullable Diagnostic diagnostic, @Nullable String advice, List<Button> buttons) {
        Labels.show(problem, diagnostic != null);
        cause.setText(diagnostic == null ? "" : diagnostic.message());
        remedy.setText(advice == null ? "" : advice);
        Labels.show(remedy, advice != null);
        fixes.getChildren().setAll(buttons);
        Labels.show(fixes, !buttons.isEmpty());
    }
}
