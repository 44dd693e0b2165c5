package offbox.viewer.widgets;

import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.diagnostics.Diagnostic;
import offbox.viewer.theme.Spacing;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A diagnostic: its cause and effect, and below them its remedy, which can be copied or carried out. */
public final class DiagnosticView extends HBox {
    /** The one command that a remedy may end in. It is too long to retype, so it gets a box of its own. */
    private static final String BEFORE_COMMAND = ": tar ";

    public DiagnosticView(Diagnostic diagnostic) {
        this(diagnostic.message(), diagnostic.severity(), diagnostic.remedy(), List.of());
    }

    public DiagnosticView(String message, Diagnostic.Severity severity, @Nullable String remedy, List<Button> buttons) {
        super(Spacing.S);
        boolean warning = severity == Diagnostic.Severity.WARNING;
        FontIcon icon = new FontIcon(warning ? Feather.ALERT_TRIANGLE : Feather.INFO);
        icon.getStyleClass().add(warning ? "warning" : "accent");
        VBox text = new VBox(Spacing.XS, Labels.wrapping(message));
        HBox.setHgrow(text, Priority.ALWAYS);
        getChildren().addAll(icon, text);
        if (remedy != null && remedy.contains(BEFORE_COMMAND)) {
            int colon = remedy.indexOf(BEFORE_COMMAND);
            text.getChildren()
                    .addAll(
                            Labels.wrapping(remedy.substring(0, colon + 1), "muted"),
                            new CommandLineBox(remedy.substring(colon + 2)));
        } else if (remedy != null) {
            text.getChildren().add(Labels.wrapping(remedy, "muted"));
            if (buttons.isEmpty()) {
                getChildren().add(Buttons.icon(Feather.COPY, "Copy the remedy", () -> Notices.copy(this, remedy)));
            }
        }
        if (!buttons.isEmpty()) {
            FlowPane row = new FlowPane(Spacing.S, Spacing.XS, buttons.toArray(Button[]::new));
            row.setMinWidth(0);
            text.getChildren().add(row);
        }
    }
}
