package offbox.viewer.flamechart;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import offbox.analysis.ActivitySamples;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.Split;
import offbox.analysis.query.TimeRange;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Palette;
import offbox.viewer.timeline.TimeAxis;
import org.jspecify.annotations.Nullable;

/** What the flame chart shows. Layouts and pictures are made in the background. */
final class FlameChartModel {
    static final double RULER = 30;
    static final double LINE = 18;

    /** Lines are drawn in batches, so that a little scrolling needs no new picture. */
    private static final int LINES_PER_BATCH = 16;

    final RecordingState state;
    final BooleanProperty kernel = new SimpleBooleanProperty();
    final ObjectProperty<Set<Integer>> unfolded = new SimpleObjectProperty<>(Set.of());
    final DoubleProperty width = new SimpleDoubleProperty();
    final DoubleProperty height = new SimpleDoubleProperty();
    final DoubleProperty scroll = new SimpleDoubleProperty();
    final ObjectProperty<@Nullable ChartLayout> layout = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable ChartPicture> picture = new SimpleObjectProperty<>();
    private final LatestJob layoutJob = new LatestJob();
    private final LatestJob pictureJob = new LatestJob();

    /** The last one made. Only the job touches it. */
    private final AtomicReference<@Nullable ChartStacks> stacks = new AtomicReference<>();

    private ChartLayout.@Nullable Key wantedLayout;
    private ChartPicture.@Nullable Request wantedPicture;
    private Selection revealed = Selection.NONE;

    FlameChartModel(RecordingState state) {
        this.state = state;
        // Every wait ends in the same tower of scheduler frames.
        kernel.set(state.profile().waits().size() == 0);
    }

    void layOut() {
        Query query = state.analysis().query();
        Shape shape =
                query.shape().withSplit(Split.NONE).withKernel(query.shape().kernel() && kernel.get());
        var ofStacks = new ChartStacks.Key(state.analyzer(), ActivitySamples.of(state.analyzer(), query), shape);
        var key = new ChartLayout.Key(
                ofStacks, query.filter().threads(), ActivitySamples.forOrder(query), unfolded.get());
        if (!key.equals(wantedLayout)) {
            wantedLayout = key;
            layoutJob.submit(() -> new ChartLayout(key, stacksOf(ofStacks)), layout::set);
        }
    }

    /** Asks for a new picture, unless the last one still serves. */
    void draw(Palette palette) {
        ChartLayout laidOut = currentLayout();
        if (laidOut == null || width.get() < 1) {
            return;
        }
        int first = Math.max(0, lineAt(RULER) / LINES_PER_BATCH - 1) * LINES_PER_BATCH;
        int end = Math.max(
                first, Math.min(laidOut.lines(), (lineAt(height.get()) / LINES_PER_BATCH + 2) * LINES_PER_BATCH));
        var request = new ChartPicture.Request(
                laidOut,
                state.analysis().query().withTime(TimeRange.ALL),
                axis(),
                first,
                end,
                new FlameColors(state.coloursProperty().get(), palette.dark()),
                state.isSearching() ? state.matchesProperty().get().functions() : null);
        if (!request.equals(wantedPicture)) {
            wantedPicture = request;
            pictureJob.submit(() -> new ChartPicture(request), picture::set);
        }
    }

    TimeAxis axis() {
        return TimeAxis.across(state, width.get());
    }

    void view(TimeRange range) {
        state.visibleRangeProperty().set(range);
    }

    double top(int line) {
        return RULER + 2 + line * LINE - Math.rint(scroll.get());
    }

    int lineAt(double y) {
        return (int) Math.max(0, (y - top(0)) / LINE);
    }

    double scrollRange() {
        ChartLayout laidOut = layout.get();
        return laidOut == null ? 0 : Math.max(0, laidOut.lines() * LINE - (height.get() - RULER));
    }

    void scrollBy(double pixels) {
        scroll.set(Math.max(0, Math.min(scrollRange(), scroll.get() + pixels)));
    }

    @Nullable
    ChartHit hitAt(double x, double y) {
        ChartPicture shown = picture.get();
        boolean inside = x >= TimeAxis.LEFT && x < TimeAxis.LEFT + axis().width() && y >= RULER;
        return shown != null && inside && shown.request.layout().equals(currentLayout())
                ? ChartHit.at(shown, lineAt(y), axis().time(x + 0.5 - TimeAxis.LEFT))
                : null;
    }

    Optional<ChartLayout.Section> sectionAt(double y) {
        ChartLayout laidOut = currentLayout();
        return laidOut == null || y < RULER
                ? Optional.empty()
                : laidOut.between(lineAt(y), lineAt(y) + 1).stream().findFirst();
    }

    void toggleUnfolded(ChartLayout.Section section) {
        Set<Integer> tasks = new HashSet<>(unfolded.get());
        if (!tasks.remove(section.thread().task())) {
            tasks.add(section.thread().task());
        }
        unfolded.set(Set.copyOf(tasks));
    }

    /** What was clicked here is in sight already. */
    void select(Selection selection) {
        state.select(selection);
        revealed = state.selection();
    }

    /** Scrolls to the thread of an event that was selected in another pane. */
    void revealSelection() {
        ChartLayout laidOut = currentLayout();
        Selection selection = state.selection();
        if (laidOut != null && !selection.equals(revealed)) {
            revealed = selection;
            laidOut.sectionOf(selection.thread(state.profile()))
                    .ifPresent(section -> scrollBy(section.firstLine() * LINE - scroll.get()));
        }
    }

    /** Null for a moment after another profile has come. */
    private @Nullable ChartLayout currentLayout() {
        ChartLayout laidOut = layout.get();
        return laidOut != null && laidOut.key.stacks().analyzer().equals(state.analyzer()) ? laidOut : null;
    }

    private ChartStacks stacksOf(ChartStacks.Key key) {
        ChartStacks known = stacks.get();
        if (known == null || !known.key.equals(key)) {
            known = new ChartStacks(key, known);
            stacks.set(known);
        }
        return known;
    }
}
