package offbox.viewer.overview;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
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

/**
 * One finding at a time, above the panes: at first the largest, and then the one that was followed. A flaw of the
 * recording stands above it.
 */
public final class FindingsStrip extends VBox {
    private static final double TWO_LINES = 40;

    private final RecordingState state;
    private final OpenFindings findings;
    private boolean closed;

    private boolean started;

    public FindingsStrip(RecordingState state) {
        this.state = state;
        findings = state.findings();

        findings.foundProperty().addListener((property, old, found) -> refresh());
        findings.followedProperty().addListener((property, old, followed) -> refresh());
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
        Labels.show(this, !closed && (found == null || !found.all().isEmpty()));
        if (found == null || found.all().isEmpty()) {
            getChildren().setAll(line(Labels.of("Looking for what matters…", "muted")));
            return;
        }
        List<Finding> all = found.all();
        int flaws = all.size() > 1 && all.get(0).kind().equals(Finding.FLAW) ? 1 : 0;
        List<Finding> answers = all.subList(flaws, all.size());
        Finding followed = findings.followedProperty().get();
        int place = followed == null ? 0 : Math.max(0, answers.indexOf(followed));
        Finding next = answers.get((place + 1) % answers.size());
        HBox answer = lineOf(answers.get(place));
        if (all.size() > 1) {
            answer.getChildren().add(link("All " + all.size() + " findings", () -> state.show(PaneId.OVERVIEW)));
        }
        if (answers.size() > 1) {
            answer.getChildren()
                    .add(Buttons.icon(Feather.CHEVRON_RIGHT, "Show the next finding", () -> findings.follow(next)));
        }
        answer.getChildren().add(Buttons.icon(Feather.X, "Hide the findings", () -> {
            closed = true;
            refresh();
        }));
        getChildren().setAll(flaws == 0 ? List.of(answer) : List.of(lineOf(all.get(0)), answer));
    }

    private HBox lineOf(Finding finding) {
        Label message = Buttons.named(Labels.wrapping(finding.message()), finding.message());
        message.setMinSize(0, USE_COMPUTED_SIZE);
        message.setMaxHeight(TWO_LINES);
        HBox line = line(
                FindingsPanel.icon(finding),
                message,
                link("Show", () -> findings.follow(finding)),
                PaneToolbar.spacer());
        if (finding.kind().equals(Finding.FLAW)) {
            line.getStyleClass().add("flaw");
        }
        return line;
    }

    private static HBox line(Node... parts) {
        HBox line = new HBox(parts);
        line.getStyleClass().add("findings-strip");
        return line;
    }

    private static Hyperlink link(String text, Runnable action) {
        Hyperlink link = Buttons.link(text, action);
        link.setMinWidth(USE_PREF_SIZE);
        return link;
    }
}
