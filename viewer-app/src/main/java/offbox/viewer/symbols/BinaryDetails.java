package offbox.viewer.symbols;

import java.util.Comparator;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.viewer.state.RecordingState;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Scroller;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Beside the table: all about the selected binary, and below that what is wrong and how to mend it. */
final class BinaryDetails extends Scroller {
    private final VBox selected = new VBox(Spacing.S);
    private final VBox diagnostics = new VBox(Spacing.M);

    private final RecordingState state;

    BinaryDetails(RecordingState state) {
        this.state = state;
        VBox content = new VBox(Spacing.L, selected, diagnostics);
        content.setPadding(new Insets(Spacing.M));
        selected.getStyleClass().add("panel");
        setContent(content);
        setHbarPolicy(ScrollBarPolicy.NEVER);
        setAccessibleText("Findings");
        showBinary(null);
    }

    void showBinary(@Nullable BinaryRow row) {
        Labels.show(selected, row != null);
        if (row == null) {
            return;
        }
        Facts facts = new Facts()
                .add("Path", row.binary().path())
                .add("Build id", row.buildId().isEmpty() ? "not recorded" : row.buildId());
        if (!row.source().isEmpty()) {
            facts.add("Found in", row.source());
        }
        selected.getChildren()
                .setAll(Labels.wrapping(row.binary().name(), "strong"), Labels.wrapping(row.statusExplained()), facts);
        if (!row.binary().rejected().isEmpty()) {
            selected.getChildren().add(Labels.of("Turned down", "section-title"));
        }
        for (Binary.Rejection rejection : row.binary().rejected()) {
            selected.getChildren()
                    .add(new VBox(
                            Labels.wrapping(rejection.candidate(), "small-text"),
                            Labels.wrapping(rejection.reason(), "small-text", "muted")));
        }
        setVvalue(0);
    }

    void showDiagnostics(List<Diagnostic> all) {
        List<Node> views = all.stream()
                .filter(diagnostic -> diagnostic.topic() == Diagnostic.Topic.SYMBOLS)
                .sorted(Comparator.comparing(Diagnostic::severity))
                .<Node>map(diagnostic -> Remedy.view(state, diagnostic))
                .toList();
        diagnostics.getChildren().setAll(views.isEmpty() ? List.of(allIsWell()) : views);
    }

    private static Node allIsWell() {
        FontIcon icon = new FontIcon(Feather.CHECK_CIRCLE);
        icon.getStyleClass().add("success");
        return new HBox(Spacing.S, icon, Labels.wrapping("Nothing that stacks pass through is missing."));
    }
}
