package offbox.viewer.source;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.diagnostics.Diagnostic;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** Half of the pane: a title, what is missing and how to get it, and a table. */
final class CodePanel extends BorderPane {
    private final HBox problem = new HBox();
    private final Label cause = Labels.wrapping("");
    private final Label remedy = Labels.wrapping("", "muted");

    /** @param fix shows beside a problem */
    CodePanel(CodeTable table, Node fix, Node... title) {
        HBox header = new HBox(title);
        header.getStyleClass().add("side-title");
        header.setFillHeight(false);
        header.setMinWidth(0);
        VBox words = new VBox(Spacing.XS, cause, remedy);
        HBox.setHgrow(words, Priority.ALWAYS);
        problem.getChildren().addAll(words, fix);
        problem.getStyleClass().add("side-problem");
        setTop(new VBox(header, problem));
        setCenter(table.view);
        setMinSize(0, 0);
    }

    void showProblem(@Nullable Diagnostic diagnostic, @Nullable String advice) {
        Labels.show(problem, diagnostic != null);
        cause.setText(diagnostic == null ? "" : diagnostic.message());
        remedy.setText(advice == null ? "" : advice);
        Labels.show(remedy, advice != null);
    }
}
