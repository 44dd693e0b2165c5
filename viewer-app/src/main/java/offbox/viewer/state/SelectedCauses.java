package offbox.viewer.state;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import offbox.analysis.Analyzer;
import offbox.analysis.query.TimeRange;
import offbox.profile.IntervalKind;
import offbox.profile.LabelKeys;
import offbox.viewer.jobs.LatestJob;
import org.jspecify.annotations.Nullable;

/** The chain of causes of what is selected. It stays while the user walks along it. */
public final class SelectedCauses {
    private final RecordingState state;
    private final LatestJob job = new LatestJob();
    private final ReadOnlyObjectWrapper<@Nullable CauseChain> chain = new ReadOnlyObjectWrapper<>();

    /** The selection that the chain belongs to, and the link that this is. */
    private Selection reached = Selection.NONE;

    private int link;

    SelectedCauses(RecordingState state) {
        this.state = state;
        state.selectionProperty().addListener((property, old, selection) -> follow(selection));
        state.analyzerProperty().addListener((property, old, analyzer) -> follow(Selection.NONE));
    }

    /** Null while no wait is selected, nor a span or a call in which its thread waited. */
    public ReadOnlyObjectProperty<@Nullable CauseChain> chainProperty() {
        return chain.getReadOnlyProperty();
    }

    /** The link that is selected. */
    public int link() {
        return link;
    }

    /** Selects a link, and zooms to the wait that the chain explains. */
    public void goTo(int wanted) {
        CauseChain shown = chain.get();
        if (shown != null) {
            link = wanted;
            reached = shown.selection(wanted);
            state.select(reached);
            IntervalActions.zoomTo(state, shown.range(0));
        }
    }

    /** The ways on from the selected link, by their names. */
    public Map<String, Runnable> ways() {
        Map<String, Runnable> ways = new LinkedHashMap<>();
        CauseChain shown = chain.get();
        // A context menu opens before the chain of the wait under it is known.
        int wait = shown == null
                ? reached.row(IntervalKind.WAIT)
                : shown.link(link).waitRow();
        boolean woken =
                wait >= 0 && state.profile().waits().label(LabelKeys.WAKER).has(wait);
        if (woken) {
            ways.put("Go to waker", this::goToWaker);
        }
        if (shown == null ? woken : link + 1 < shown.size()) {
            ways.put("Go to cause", this::goToCause);
        }
        return ways;
    }

    /** Selects what the thread that ended the selected wait was doing. */
    public void goToWaker() {
        CauseChain shown = chain.get();
        Selection other = shown == null ? null : shown.otherWaker(link);
        if (shown != null && other != null) {
            TimeRange range = shown.range(link);
            state.select(other);
            IntervalActions.zoomTo(state, range);
        } else if (shown != null && link + 1 < shown.size()) {
            goTo(link + 1);
        }
    }

    /** Selects the end of the chain. */
    public void goToCause() {
        CauseChain shown = chain.get();
        if (shown != null) {
            goTo(shown.size() - 1);
        }
    }

    private void follow(Selection selection) {
        if (selection.isOfSameEvent(reached)) {
            return;
        }
        reached = selection;
        link = 0;
        chain.set(null);
        job.cancel();
        Selection.Interval interval = selection.interval();
        Analyzer analyzer = state.analyzer();
        if (interval != null && analyzer.profile().waits().size() > 0) {
            job.submit(
                    () -> Optional.ofNullable(CauseChain.of(analyzer, interval)),
                    found -> chain.set(found.orElse(null)));
        }
    }
}
