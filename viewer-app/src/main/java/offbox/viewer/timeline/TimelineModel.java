package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import offbox.analysis.ActivitySamples;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.Notebook;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.CauseChain;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import offbox.viewer.theme.Fonts;
import offbox.viewer.widgets.TextFitter;
import org.jspecify.annotations.Nullable;

/** What the timeline shows, and what the user can do to it. Lists and pictures are made in the background. */
final class TimelineModel {
    /** Tracks are drawn in batches, so that a little scrolling needs no new picture. */
    private static final int TRACKS_PER_BATCH = 8;

    final BooleanProperty perCpu = new SimpleBooleanProperty();
    final BooleanProperty busiestFirst = new SimpleBooleanProperty(true);
    final StringProperty find = new SimpleStringProperty("");
    final BooleanProperty processTree = new SimpleBooleanProperty(true);
    final ObjectProperty<Folding> folding = new SimpleObjectProperty<>(Folding.AT_FIRST);
    final ObjectProperty<List<Track.Key>> pinned = new SimpleObjectProperty<>(List.of());
    final DoubleProperty width = new SimpleDoubleProperty();
    final DoubleProperty height = new SimpleDoubleProperty();
    final DoubleProperty scroll = new SimpleDoubleProperty();
    /** The track that keys and the context menu act on. */
    final IntegerProperty current = new SimpleIntegerProperty();

    final ObjectProperty<@Nullable TrackList> tracks = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable TimelinePicture> picture = new SimpleObjectProperty<>();
    final RecordingState state;

    private final RulerPainter ruler = new RulerPainter(new TextFitter(Fonts.TINY));
    private final LatestJob listJob = new LatestJob();
    private final LatestJob keepJob = new LatestJob();
    private final LatestJob pictureJob = new LatestJob();
    /** The last ones made. Only the jobs touch them. */
    private final AtomicReference<@Nullable TimelineCounts> counts = new AtomicReference<>();

    private final AtomicReference<@Nullable SampleLayers> layers = new AtomicReference<>();
    /** The note that the context menu acts on. */
    Notebook.@Nullable Note pressedNote;

    private TimelinePicture.@Nullable Request requested;
    private List<Object> wantedList = List.of();
    private Selection revealed = Selection.NONE;

    TimelineModel(RecordingState state) {
        this.state = state;
    }

    void listTracks() {
        Analyzer analyzer = state.analyzer();
        TrackList.Arrangement arrangement = arrangement();
        if (wantedList.equals(List.of(analyzer, arrangement))) {
            return;
        }
        wantedList = List.of(analyzer, arrangement);
        listJob.submit(() -> new TrackList(countsOf(analyzer), arrangement), made -> {
            TrackList before = tracks.get();
            if (before != null
                    && !before.arrangement.equals(arrangement)
                    && before.arrangement.folding().equals(arrangement.folding())) {
                scroll.set(0);
                current.set(0);
            }
            tracks.set(made);
        });
    }

    private TrackList.Arrangement arrangement() {
        Query order =
                busiestFirst.get() ? ActivitySamples.forOrder(state.analysis().query()) : null;
        return new TrackList.Arrangement(
                perCpu.get(), processTree.get(), order, find.get(), folding.get(), pinned.get());
    }

    /** Asks for a new picture, unless the last one still serves. */
    void draw() {
        TimelineGeometry geometry = geometry();
        if (geometry == null
                || width.get() < 1
                || !geometry.tracks().counts.analyzer.equals(state.analyzer())) {
            return;
        }
        TrackList listed = geometry.tracks();
        int first = Math.max(0, (geometry.firstInSight() / TRACKS_PER_BATCH - 1) * TRACKS_PER_BATCH);
        int end = Math.min(listed.size(), (geometry.endInSight() / TRACKS_PER_BATCH + 2) * TRACKS_PER_BATCH);
        SampleLayers.Key key =
                new SampleLayers.Key(listed.counts, state.analysis().query(), litFunctions());
        var request = new TimelinePicture.Request(listed, key, geometry.axis(), Math.min(first, end), end);
        if (!request.equals(requested)) {
            requested = request;
            pictureJob.submit(() -> new TimelinePicture(request, layersOf(key)), picture::set);
        }
    }

    /** Null until the tracks are listed. */
    @Nullable
    TimelineGeometry geometry() {
        TrackList list = tracks.get();
        return list == null ? null : geometryOf(list);
    }

    TimelineGeometry geometryOf(TrackList list) {
        return TimelineGeometry.of(list, axis(), height.get(), scroll.get(), insetOf(list));
    }

    private TimelineGeometry.Inset insetOf(TrackList list) {
        CauseChain chain = state.causes().chainProperty().get();
        int track = chain == null || !chain.analyzer().equals(list.counts.analyzer)
                ? TrackList.NONE
                : list.nearest(chain.link(0).thread());
        return chain == null || track == TrackList.NONE || chain.size() == 1
                ? TimelineGeometry.Inset.NONE
                : new TimelineGeometry.Inset(track, chain.size() - 1);
    }

    /** The note whose flag on the ruler is at a place. */
    Optional<Notebook.Note> noteAt(double x, double y) {
        return ruler.noteAt(axis(), state.notebook().content().notes(), x, y);
    }

    /** The last picture, if it is of the tracks that are listed now. */
    @Nullable
    TimelinePicture fittingPicture() {
        TimelinePicture last = picture.get();
        return last != null && last.request.tracks().equals(tracks.get()) ? last : null;
    }

    @Nullable
    Hit hitAt(double x, double y) {
        TimelineGeometry geometry = geometry();
        TimelinePicture shown = fittingPicture();
        boolean current =
                shown != null && shown.request.tracks().counts.analyzer.equals(state.analyzer());
        return geometry == null || shown == null || !current ? null : Hit.at(shown, geometry, x, y);
    }

    TimeAxis axis() {
        return TimeAxis.across(state, width.get());
    }

    Filter filter() {
        return state.query().filter();
    }

    @Nullable
    Track currentTrack() {
        TrackList listed = tracks.get();
        return listed == null || current.get() >= listed.size() ? null : listed.get(current.get());
    }

    void view(TimeRange range) {
        state.visibleRangeProperty().set(range);
    }

    /** Around the middle of the view. */
    void zoom(double factor) {
        view(axis().zoomed(factor, axis().width() / 2));
    }

    void zoomToFilter() {
        view(axis().around(filter().time()));
    }

    void filterToView() {
        filterTime(axis().isZoomed() ? new TimeRange(axis().from(), axis().to()) : TimeRange.ALL);
    }

    void filterTime(TimeRange range) {
        state.update(query -> query.withTime(range));
    }

    void scrollBy(double pixels) {
        TimelineGeometry geometry = geometry();
        if (geometry != null) {
            scroll.set(Math.max(0, Math.min(geometry.scrollRange(), geometry.scroll() + pixels)));
        }
    }

    /** Makes a track the current one, and scrolls it into sight. */
    void moveTo(int wanted) {
        TimelineGeometry geometry = geometry();
        if (geometry != null) {
            int track = Math.max(0, Math.min(geometry.tracks().size() - 1, wanted));
            current.set(track);
            if (track >= geometry.fixed() && track < geometry.tracks().size()) {
                double above = geometry.top(track) - geometry.scrolledTop();
                double below = geometry.top(track + 1) - geometry.height();
                scrollBy(Math.min(above, Math.max(0, below)));
            }
        }
    }

    /** Scrolls to the thread of an event that was selected, or to the group that holds it. */
    void revealSelection() {
        TrackList list = tracks.get();
        if (list != null
                && list.counts.analyzer.equals(state.analyzer())
                && !state.selection().equals(revealed)) {
            revealed = state.selection();
            if (state.causes().link() > 0) {
                revealCauses();
                return;
            }
            Selection.Interval interval = revealed.interval();
            int track = list.perCpu() && interval != null
                    ? list.own(0, state.profile().intervals(interval.kind()).cpu(interval.row()))
                    : list.nearest(revealed.thread(state.profile()));
            if (track != TrackList.NONE) {
                moveTo(track);
            }
        }
    }

    /** Scrolls as little as it takes to show the selected wait's causes, but never its own track out of sight. */
    void revealCauses() {
        TimelineGeometry geometry = geometry();
        int track = geometry == null ? TrackList.NONE : geometry.inset().track();
        if (geometry != null && track != TrackList.NONE) {
            moveTo(track);
        }
    }

    /** A sample that was clicked on a sum is in sight already. */
    void select(Hit hit) {
        state.select(hit.selection());
        revealed = hit.intervals() == null ? state.selection() : revealed;
    }

    void toggleFolded(Track track) {
        folding.set(folding.get().toggled(track.key()));
    }

    void togglePinned(Track track) {
        List<Track.Key> keys = new ArrayList<>(pinned.get());
        if (!keys.remove(track.key()) && track.kind() != Track.Kind.EVERYTHING) {
            keys.add(track.key());
        }
        pinned.set(List.copyOf(keys));
    }

    /** Keeps only this track, or all again if it was the only one. */
    void toggleOnly(Track track) {
        change(filter -> track.keepOnly(filter).equals(filter) ? Track.keepAll(filter) : track.keepOnly(filter));
    }

    /** Adds a track to the chosen ones, or takes it out of them. */
    void toggleAlso(Track track) {
        if (!track.isChosenIn(filter())) {
            change(filter -> track.keepAlso(filter, state.profile().threads()));
        } else if (track.keepOnly(filter()).equals(filter())) {
            change(Track::keepAll);
        } else {
            exclude(track);
        }
    }

    void exclude(Track track) {
        TrackList listed = tracks.get();
        change(filter -> track.exclude(filter, listed == null ? Set.of() : listed.counts.cpus));
    }

    /** Keeps the threads or CPUs that the find field leaves in the list. */
    void keepFound() {
        String text = find.get();
        Analyzer analyzer = state.analyzer();
        // The list on screen may lag behind the last key.
        TrackList.Arrangement arrangement = arrangement();
        keepJob.submit(() -> new TrackList(countsOf(analyzer), arrangement), listed -> {
            Set<Integer> ids = listed.tracks().stream()
                    .filter(track -> !track.isSum() && listed.isFound(track))
                    .map(Track::id)
                    .collect(Collectors.toSet());
            if (text.isBlank()) {
                change(Track::keepAll);
            } else if (!ids.isEmpty()) {
                change(filter ->
                        listed.perCpu() ? filter.withCpus(ids) : filter.withThreads(ThreadFilter.ALL.withTids(ids)));
            }
        });
    }

    void change(UnaryOperator<Filter> change) {
        state.update(query -> query.withFilter(change.apply(query.filter())));
    }

    /** Tells the other panes which moment the pointer is on. */
    void hover(@Nullable Hit hit) {
        Query query = state.analysis().query();
        boolean lights = hit != null && hit.owner().passes(query.filter());
        state.hoveredMomentProperty()
                .set(
                        hit != null && lights
                                ? query.withFilter(hit.owner().narrow(query.filter()))
                                        .withTime(hit.range())
                                : null);
    }

    /** The function under the pointer, or else what the search found, or else the selected function. */
    private BitSet litFunctions() {
        int function = state.hoveredFunctionProperty().get();
        if (function == FunctionTable.NONE && state.isSearching()) {
            return state.matchesProperty().get().functions();
        }
        return FunctionTable.only(
                function == FunctionTable.NONE ? state.selection().function() : function);
    }

    private TimelineCounts countsOf(Analyzer analyzer) {
        TimelineCounts known = counts.get();
        if (known == null || !known.analyzer.equals(analyzer)) {
            known = new TimelineCounts(analyzer);
            counts.set(known);
        }
        return known;
    }

    private SampleLayers layersOf(SampleLayers.Key key) {
        SampleLayers known = layers.get();
        if (known == null || !known.key.equals(key)) {
            known = new SampleLayers(key, known);
            layers.set(known);
        }
        return known;
    }
}
