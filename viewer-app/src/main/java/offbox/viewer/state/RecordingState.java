package offbox.viewer.state;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.beans.value.WeakChangeListener;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Measure;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.FunctionTable;
import offbox.analysis.tree.TopDownTree;
import offbox.annotate.SourceLine;
import offbox.profile.IntervalKind;
import offbox.profile.Profile;
import offbox.profile.StackTable;
import offbox.sources.SymbolOptions;
import offbox.viewer.jobs.LatestJob;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the panes of one open recording share. Read what you need on the UI thread, and hand the immutable {@link Analysis} to a {@link LatestJob}.
 */
public final class RecordingState extends ViewState {

    private final ReadOnlyObjectWrapper<RecordingSource> source;
    private final ReadOnlyObjectWrapper<Analyzer> analyzer;
    private final ReadOnlyObjectWrapper<Analysis> analysis;
    private final QueryHistory history = new QueryHistory();
    private final OpenNotebook notebook = new OpenNotebook(this);
    private final OpenFindings findings = new OpenFindings(this);
    private final ObjectProperty<@Nullable Query> hoveredMoment = new SimpleObjectProperty<>();
    private final ObjectProperty<TimeRange> visibleRange = new SimpleObjectProperty<>(TimeRange.ALL);
    private final BooleanProperty loading = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable SourceLine> wantedLine = new SimpleObjectProperty<>();
    private final SelectedCauses causes;
    private Consumer<RecordingSource> resolver = changed -> {};

    /** The state whose query this one's changes go to. */
    private RecordingState queryOwner = this;

    @SuppressWarnings("FieldCanBeLocal") // Only this field keeps the weak listener alive.
    private @Nullable ChangeListener<Analyzer> followsLeader;

    public RecordingState(RecordingSource source, Analyzer analyzer) {
        this.source = new ReadOnlyObjectWrapper<>(source);
        this.analyzer = new ReadOnlyObjectWrapper<>(analyzer);
        this.analysis = new ReadOnlyObjectWrapper<>(analyzer.analyze(Query.DEFAULT));
        causes = new SelectedCauses(this);
        history.currentProperty().addListener((property, old, query) -> analyze());
        analysis.addListener((property, old, changed) -> findMatches());
    }

    public RecordingSource source() {
        return source.get();
    }

    public ReadOnlyObjectProperty<RecordingSource> sourceProperty() {
        return source.getReadOnlyProperty();
    }

    /** Loads the recording again with other symbol sources. Query, zoom and selection stay. */
    public void resolveAgain(SymbolOptions symbols) {
        source.set(source().withSymbols(symbols));
        resolver.accept(source());
    }

    /** Looks for source files in this folder before all others. Nothing is loaded again. */
    public void addSourceFolder(Path folder) {
        List<Path> folders = new ArrayList<>(source().sourceFolders());
        folders.remove(folder);
        folders.add(0, folder);
        source.set(source().withSourceFolders(folders));
    }

    /** Shows this file for a path of the debug information. */
    public void locateSource(String recordedPath, Path file) {
        Map<String, Path> located = new HashMap<>(source().locatedSources());
        located.put(recordedPath, file);
        source.set(source().withLocatedSources(located));
    }

    /** True while a fuller or newly resolved profile is on its way. */
    public BooleanProperty loadingProperty() {
        return loading;
    }

    /** Changes when another profile replaces this one: all ids and rows then mean something else. */
    public ReadOnlyObjectProperty<Analyzer> analyzerProperty() {
        return analyzer.getReadOnlyProperty();
    }

    public Analyzer analyzer() {
        return analyzer.get();
    }

    public Profile profile() {
        return analyzer().profile();
    }

    @Override
    public FunctionTable functions() {
        return analyzer().functions();
    }

    @Override
    public StackTable stacks() {
        return profile().stacks();
    }

    @Override
    public Shape shape() {
        return query().shape();
    }

    @Override
    public void reshape(UnaryOperator<Shape> change) {
        update(query -> query.withShape(change.apply(query.shape())));
    }

    @Override
    public List<PaneId> panes() {
        return List.of(PaneId.FLAME, PaneId.TREE, PaneId.FUNCTIONS, PaneId.SOURCE);
    }

    @Override
    protected Supplier<TopDownTree> searchedTree() {
        return analysis()::byFunction;
    }

    /** The answer to the query. It changes with the query and with the profile, so most panes watch only this. */
    public ReadOnlyObjectProperty<Analysis> analysisProperty() {
        return analysis.getReadOnlyProperty();
    }

    public Analysis analysis() {
        return analysis.get();
    }

    public Query query() {
        return history.currentProperty().get();
    }

    public ReadOnlyObjectProperty<Query> queryProperty() {
        return history.currentProperty();
    }

    /** Changes the query as one step that can be undone. A cost that takes in waits starts with the idle ones set aside. */
    public void update(UnaryOperator<Query> change) {
        Query before = queryOwner.query();
        Query changed = change.apply(before);
        ask(takesWaits(changed) == takesWaits(before) ? changed : withIdleAside(changed));
    }

    /** Takes this very query, as one step that can be undone. */
    public void ask(Query query) {
        queryOwner.history.commit(query);
    }

    /** Sets idle waits aside if the cost takes in waits, and else drops that filter. */
    public static Query withIdleAside(Query query) {
        return query.withFilter(query.filter().withoutIdle(takesWaits(query)));
    }

    public static boolean takesWaits(Query query) {
        CostKind cost = query.cost();
        return cost != null && cost.intervals() == IntervalKind.WAIT;
    }

    /** Changes the query in the course of a drag. The {@link #update} that ends the drag makes one step of it all. */
    public void preview(UnaryOperator<Query> change) {
        queryOwner.history.preview(change.apply(queryOwner.query()));
    }

    /** Sets the query with which the recording opens. There is nothing to undo after it. */
    public void startWith(Query query) {
        history.reset(query);
    }

    public QueryHistory history() {
        return queryOwner.history;
    }

    public OpenNotebook notebook() {
        return queryOwner.notebook;
    }

    public OpenFindings findings() {
        return queryOwner.findings;
    }

    public SelectedCauses causes() {
        return queryOwner.causes;
    }

    /** It gains the path that leads to its function. */
    @Override
    public void select(Selection chosen) {
        super.select(chosen.withPathToFunction(analysis()));
    }

    /**
     * The query, narrowed to the time and threads under the pointer in the timeline or the heat map, or null. The flame
     * graph lights its stacks.
     */
    public ObjectProperty<@Nullable Query> hoveredMomentProperty() {
        return hoveredMoment;
    }

    /** What time axes are zoomed to. It filters nothing and is not undone. */
    public ObjectProperty<TimeRange> visibleRangeProperty() {
        return visibleRange;
    }

    /** Brings the Source pane into view at a line of the selected function. */
    public void showLine(@Nullable String file, int line) {
        wantedLine.set(file == null ? null : new SourceLine(file, line));
        show(PaneId.SOURCE);
    }

    /** The Source pane clears it once it is there. */
    public ObjectProperty<@Nullable SourceLine> wantedLineProperty() {
        return wantedLine;
    }

    /** Puts another profile of the recording in this one's place, and finds the selected function in it. */
    public void replaceProfile(Analyzer replacement) {
        replaceFunctions(() -> {
            hoveredMoment.set(null);
            analyzer.set(replacement);
            analyze();
        });
    }

    /** Makes this a second view of the leader's recording, with its own query. The leader does not keep it alive. */
    public void follow(RecordingState leader) {
        followsLeader = (property, old, replacement) -> {
            source.set(leader.source());
            replaceProfile(replacement);
        };
        leader.analyzerProperty().addListener(new WeakChangeListener<>(followsLeader));
        loading.bind(leader.loading);
        resolver = changed -> leader.resolveAgain(changed.symbols());
    }

    /** A state that shares everything with this one but its cost. While that is null, it has this one's. */
    public RecordingState underCost(ObservableValue<@Nullable Measure> cost) {
        RecordingState other = new RecordingState(source(), analyzer());
        other.follow(this);
        other.queryOwner = this;
        Runnable takeQuery = () -> {
            Measure measure = cost.getValue();
            Query asked = measure == null ? query() : query().withMeasure(measure);
            other.startWith(takesWaits(asked) == takesWaits(query()) ? asked : withIdleAside(asked));
        };
        queryProperty().addListener((property, old, query) -> takeQuery.run());
        cost.addListener((property, old, measure) -> takeQuery.run());
        takeQuery.run();
        other.source.bindBidirectional(source);
        other.visibleRange.bindBidirectional(visibleRange);
        other.hoveredMoment.bindBidirectional(hoveredMoment);
        other.wantedLine.bindBidirectional(wantedLine);
        other.shareWith(this);
        return other;
    }

    void onResolveRequest(Consumer<RecordingSource> resolver) {
        this.resolver = resolver;
    }

    private void analyze() {
        analysis.set(analyzer().analyze(answerable(analyzer(), query())));
    }

    /** A partial or reloaded profile may lack the cost that the query asks for; then its default stands in. */
    static Query answerable(Analyzer analyzer, Query query) {
        if (analyzer.measures().refusal(query) == null) {
            return query;
        }
        return query.withMeasure(analyzer.measures().resolve(Query.DEFAULT));
    }
}
