package offbox.viewer.overview;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import offbox.analysis.findings.Exhibit;
import offbox.analysis.findings.Finding;
import offbox.analysis.findings.Findings;
import offbox.viewer.state.OpenFindings;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import offbox.viewer.widgets.ShareBar;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The ranked findings, each a button that opens its evidence. Flaws have a panel of their own above it. */
final class FindingsPanel extends VBox {
    private static final double BAR_WIDTH = 64;

    private final OpenFindings findings;

    FindingsPanel(OpenFindings findings) {
        this.findings = findings;
        getStyleClass().addAll("panel", "link-list", "findings");
        setMinWidth(0);
    }

    static FontIcon icon(Finding finding) {
        boolean flaw = finding.kind().equals(Finding.FLAW);
        FontIcon icon = new FontIcon(
                flaw
                        ? Feather.ALERT_TRIANGLE
                        : finding.kind().equals(Finding.FLAT) ? Feather.CHECK_CIRCLE : Feather.ZAP);
        icon.getStyleClass().add(flaw ? "warning" : "accent");
        return icon;
    }

    void refresh() {
        findings.start();
        Findings found = findings.foundProperty().get();
        List<Finding> listed = found == null
                ? List.of()
                : found.all().stream()
                        .filter(finding -> finding.exhibit().view() != Exhibit.View.RECORDING)
                        .toList();
        Labels.show(this, !listed.isEmpty());
        HBox heading = new HBox(
                Labels.whole("Findings", "strong"),
                PaneToolbar.spacer(),
                Labels.of(found == null ? "" : "share of " + found.basis(), "muted", "small-text"));
        heading.getStyleClass().add("list-heading");
        getChildren().setAll(heading);
        listed.forEach(finding -> getChildren().add(row(finding)));
    }

    /** No Button, since that cannot grow with text that wraps. */
    private Node row(Finding finding) {
        ShareBar bar = new ShareBar();
        bar.show(finding.share(), finding.shareText());
        bar.setMinWidth(BAR_WIDTH);
        bar.setPrefWidth(BAR_WIDTH);
        bar.setMaxHeight(USE_PREF_SIZE);
        Label message = Labels.wrapping(finding.message());
        message.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(message, Priority.ALWAYS);
        Hyperlink show = Buttons.link("Show", () -> findings.follow(finding));
        show.setAccessibleText("Show: " + finding.message());
        show.setMinWidth(USE_PREF_SIZE);
        HBox row = new HBox(bar, message, show);
        row.getStyleClass().add("finding");
        row.setOnMouseClicked(click -> findings.follow(finding));
        return row;
    }
}
