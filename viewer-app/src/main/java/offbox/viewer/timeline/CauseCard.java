package offbox.viewer.timeline;

import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;
import offbox.analysis.Analyzer;
import offbox.profile.IntervalKind;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.CauseChain;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.widgets.HoverCard;
import offbox.viewer.widgets.Labels;
import org.jspecify.annotations.Nullable;

/** A hover card that adds, a moment later, why the wait under the pointer lasted. */
public final class CauseCard {
    private final RecordingState state;
    private final HoverCard card;
    private final LatestJob job = new LatestJob();
    private @Nullable Point2D pointer;

    public CauseCard(RecordingState state, Node owner) {
        this.state = state;
        card = new HoverCard(owner);
        owner.addEventHandler(MouseEvent.MOUSE_EXITED, event -> hide());
    }

    /** {@code interval} is what the text is about, if that is an interval of the present profile. */
    public void describe(HoverText text, Selection.@Nullable Interval interval) {
        text.showIn(card);
        job.cancel();
        Analyzer analyzer = state.analyzer();
        if (interval != null && interval.kind() == IntervalKind.WAIT) {
            job.submit(() -> Optional.ofNullable(CauseChain.of(analyzer, interval)), chain -> {
                chain.ifPresent(found -> text.withCauses(found).showIn(card));
                if (pointer != null) {
                    card.showAt(pointer.getX(), pointer.getY());
                }
            });
        }
    }

    void hint(String title, String hint) {
        job.cancel();
        card.setContent(title, Labels.of(hint, "muted", "small-text"));
    }

    public void showAt(double x, double y) {
        pointer = new Point2D(x, y);
        card.showAt(x, y);
    }

    public void hide() {
        pointer = null;
        card.hide();
    }
}
