package offbox.viewer.overview;

import java.util.List;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import offbox.analysis.findings.Finding;
import offbox.analysis.findings.Findings;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.state.OpenFindings;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;
import org.kordamp.ikonli.feather.Feather;

/** One finding at a time, in a line above the panes: at first the largest, and then the one that was followed. */
public final class FindingsStrip extends HBox {
    private final RecordingState state;
    private final OpenFindings findings;
    private boolean closed;
    private boolean covered;
    private boolean started;

    public FindingsStrip(RecordingState state) {
        this.state = state;
        findings = state.findings();
        getStyleClass().add("findings-strip");
        findings.foundProperty().addListener((property, old, found) -> refresh());
        findings.followedProperty().addListener((property, old, followed) -> refresh());
        refresh();
    }

    /** While the Overview lists them all. */
    public void setCovered(boolean covered) {
        this.covered = covered;
        refresh();
    }

    /** The search starts only after the first frame, which has the first graph. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (!started) {
            started = true;
            BackgroundWork.later(findings::start);
        }
    }

    private void refresh() {
        Findings found = findings.foundProperty().get();
        Labels.show(this, !closed && !covered && (found == null || !found.all().isEmpty()));
        if (found == null || found.all().isEmpty()) {
            getChildren().setAll(Labels.of("Looking for what matters…", "muted"));
            return;
        }
        List<Finding> all = found.all();
        Finding followed = findings.followedProperty().get();
        int place = followed == null ? 0 : Math.max(0, all.indexOf(followed));
        Finding finding = all.get(place);

        Finding next = all.get((place + 1) % all.size());
        Label message = Buttons.named(Labels.of(finding.message()), finding.message());
        message.setMinWidth(0);
        getChildren()
                .setAll(
                        FindingsPanel.icon(finding),
                        message,
                        link("Show", () -> findings.follow(finding)),
                        PaneToolbar.spacer());
        if (all.size() > 1) {
            getChildren()
                    .addAll(
                            link("All " + all.size() + " findings", () -> state.show(PaneId.OVERVIEW)),
                            Buttons.icon(Feather.CHEVRON_RIGHT, "Show the next finding", () -> findings.follow(next)));
        }
        getChildren().add(Buttons.icon(Feather.X, "Hide the findings", () -> {
            closed = true;
            refresh();
        }));
    }

    private static Hyperlink link(String text, Runnable action) {
        Hyperlink link = Buttons.link(text, action);
        link.setMinWidth(USE_PREF_SIZE);
        return link;
    }
}
