package offbox.viewer.details;

import javafx.css.PseudoClass;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import offbox.profile.Activity;
import offbox.profile.IntervalKind;
import offbox.profile.causes.Cause;
import offbox.text.Units;
import offbox.viewer.state.CauseChain;
import offbox.viewer.state.IntervalActions;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.SelectedCauses;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.CommandLineBox;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.PaneToolbar;

/** Why the selected wait lasted: a line for each thread of its chain, each a link. */
final class CauseList extends VBox {
    private static final PseudoClass CURRENT = PseudoClass.getPseudoClass("current");

    CauseList(RecordingState state, CauseChain chain) {
        super(Spacing.XS);
        SelectedCauses causes = state.causes();
        boolean inside = causes.link() == 0 && state.selection().row(IntervalKind.WAIT) == Selection.NOTHING;
        getChildren().add(Labels.of(inside ? "Its longest wait" : "Why it waited", "section-title"));
        for (int link = 0; link < chain.size(); link++) {
            int place = link;
            Hyperlink sentence =
                    Buttons.link((link == 0 ? "" : "while ") + chain.sentence(link), () -> causes.goTo(place));
            sentence.setWrapText(true);
            sentence.setMinHeight(USE_PREF_SIZE);
            HBox row = new HBox(
                    sentence,
                    PaneToolbar.spacer(),
                    Labels.whole(Units.duration(chain.link(link).nanos()), "muted"));
            row.getStyleClass().addAll("frame", "cause");
            row.pseudoClassStateChanged(CURRENT, link == causes.link() && !inside);
            getChildren().add(row);
        }
        if (!chain.hasWakeUps()) {
            getChildren()
                    .addAll(
                            Labels.wrapping(
                                    "The recording does not tell who ended a wait. This command records that too:",
                                    "muted",
                                    "small-text"),
                            new CommandLineBox(Activity.offboxCommand(Activity.values())));
        } else if (chain.size() == 1
                && chain.link(0).kind() == Cause.Kind.WAITING
                && causes.ways().isEmpty()) {
            getChildren()
                    .add(Labels.wrapping(
                            "No recorded thread ended this wait. A timer, a device or another program did.",
                            "muted",
                            "small-text"));
        }
        FlowPane actions = new FlowPane(Spacing.M, Spacing.XS);
        causes.ways().forEach((name, way) -> actions.getChildren().add(Buttons.link(name, way)));
        Selection.Interval interval = state.selection().interval();
        actions.getChildren()
                .add(Buttons.link(
                        "Filter to this "
                                + (interval == null ? "time" : interval.kind().noun()),
                        () -> IntervalActions.filterTo(state)));
        actions.getStyleClass().add("small-text");
        getChildren().add(actions);
    }
}
