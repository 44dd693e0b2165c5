package offbox.viewer.state;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.Query;
import offbox.analysis.query.TimeRange;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.SourceLine;
import offbox.profile.Profile;
import offbox.sources.SymbolOptions;
import offbox.viewer.jobs.LatestJob;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the panes of one open recording share. A change made in any pane shows in all. It belongs to the UI
 * thread: read what you need there, and hand the immutable {@link Analysis} to a {@link LatestJob}.
 */
public final class RecordingState {
    private static final FunctionSearch.Matches NO_MATCHES = new FunctionSearch.Matches(new BitSet(), 0, 0);

    private final ReadOnlyObjectWrapper<RecordingSource> source;
    private final ReadOnlyObjectWrapper<Analyzer> analyzer;
    private final ReadOnlyObjectWrapper<Analysis> analysis;
    private final QueryHistory history = new QueryHistory();
    private final ObjectProperty<FunctionSearch> search = new SimpleObjectProperty<>(FunctionSearch.NONE);
    private final ReadOnlyObjectWrapper<FunctionSearch.Matches> matches = new ReadOnlyObjectWrapper<>(NO_MATCHES);
    private final ReadOnlyObjectWrapper<Selection> selection = new ReadOnlyObjectWrapper<>(Selection.NONE);
    private final IntegerProperty hoveredFunction = new SimpleIntegerProperty(FunctionTable.NONE);
    private final ObjectProperty<@Nullable Query> hoveredMoment = new SimpleObjectProperty<>();
    private final ObjectProperty<TimeRange> visibleRange = new SimpleObjectProperty<>(TimeRange.ALL);
    private final ObjectProperty<FlameColors.Scheme> colours = new SimpleObjectProperty<>(FlameColors.Scheme.FUNCTION);
    private final BooleanProperty loading = new SimpleBooleanProperty();
    private final ObjectProperty<@Nullable SourceLine> wantedLine = new SimpleObjectProperty<>();
    private final LatestJob searchJob = new LatestJob();
    private Consumer<RecordingSource> resolver = changed -> {};
    private Consumer<PaneId> navigator = pane -> {};

    @SuppressWarnings("FieldCanBeLocal") // Only this field keeps the weak listener alive.
    private @Nullable ChangeListener<Analyzer> followsLeader;

    public RecordingState(RecordingSource source, Analyzer analyzer) {
        this.source = new ReadOnlyObjectWrapper<>(source);
        this.analyzer = new ReadOnlyObjectWrapper<>(analyzer);
        this.analysis = new ReadOnlyObjectWrapper<>(analyzer.analyze(Query.DEFAULT));
        history.currentProperty().addListener((property, old, query) -> analyze());
        analysis.addListener((property, old, changed) -> findMatches());
        search.addListener((property, old, changed) -> findMatches());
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

    public FunctionTable functions() {
        return analyzer().functions();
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

    /** Changes the query as one step that can be undone. */
    public void update(UnaryOperator<Query> change) {
        history.commit(change.apply(query()));
    }

    /** Changes the query in the course of a drag. The {@link #update} that ends the drag makes one step of it all. */
    public void preview(UnaryOperator<Query> change) {
        history.preview(change.apply(query()));
    }

    /** Sets the query with which the recording opens. There is nothing to undo after it. */
    public void startWith(Query query) {
        history.reset(query);
    }

    public QueryHistory history() {
        return history;
    }

    public ObjectProperty<FunctionSearch> searchProperty() {
        return search;
    }

    /** What the search found, a moment after it was typed. */
    public ReadOnlyObjectProperty<FunctionSearch.Matches> matchesProperty() {
        return matches.getReadOnlyProperty();
    }

    /** Whether a valid search is on, so that what it did not find should fade. */
    public boolean isSearching() {
        return !matches.get().equals(NO_MATCHES);
    }

    public boolean matches(int function) {
        return matches.get().contains(function);
    }

    public Selection selection() {
        return selection.get();
    }

    public ReadOnlyObjectProperty<Selection> selectionProperty() {
        return selection.getReadOnlyProperty();
    }

    /** The ids must be those of the present profile. */
    public void select(Selection chosen) {
        selection.set(chosen.withPathToFunction(analysis()));
    }

    /** Selects a node, even of a tree that was made from an earlier profile. */
    public void select(CallTree tree, int node) {
        select(Selection.ofNode(tree, node).withFunction(translate(tree.functions(), tree.function(node))));
    }

    /** Selects a function by its id in {@code functions}, which may be those of an earlier profile. */
    public void select(FunctionTable functions, int function) {
        select(Selection.ofFunction(translate(functions, function)));
    }

    /** The function under the pointer in any pane, or {@link FunctionTable#NONE}. The timeline lights its samples. */
    public IntegerProperty hoveredFunctionProperty() {
        return hoveredFunction;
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

    public ObjectProperty<FlameColors.Scheme> coloursProperty() {
        return colours;
    }

    /** Brings a pane into view. */
    public void show(PaneId pane) {
        navigator.accept(pane);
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

    public void onShowRequest(Consumer<PaneId> navigator) {
        this.navigator = navigator;
    }

    /** Puts another profile of the recording in this one's place, and finds the selected function in it. */
    public void replaceProfile(Analyzer replacement) {
        FunctionTable before = functions();
        Selection selected = selection();
        selection.set(Selection.NONE);
        hoveredFunction.set(FunctionTable.NONE);
        hoveredMoment.set(null);
        matches.set(NO_MATCHES);
        analyzer.set(replacement);
        analyze();
        int function = translate(before, selected.function());
        if (function != FunctionTable.NONE) {
            select(new Selection(function, selected.path(), Selection.NOTHING, Selection.NOTHING, Selection.NOTHING));
        }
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

    void onResolveRequest(Consumer<RecordingSource> resolver) {
        this.resolver = resolver;
    }

    private int translate(FunctionTable from, int function) {
        return function == FunctionTable.NONE || from.equals(functions())
                ? function
                : functions().find(from.ref(function));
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

    private void findMatches() {
        FunctionSearch wanted = search.get();
        Analysis searched = analysis();
        if (wanted.isEmpty() || wanted.problem() != null) {
            searchJob.cancel();
            matches.set(NO_MATCHES);
        } else {
            searchJob.submit(() -> searched.search(wanted), matches::set);
        }
    }
}
