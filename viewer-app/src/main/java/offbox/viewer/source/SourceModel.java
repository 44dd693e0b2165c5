package offbox.viewer.source;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import offbox.analysis.Analysis;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionTable;
import offbox.annotate.Annotation;
import offbox.annotate.Annotator;
import offbox.annotate.AssemblySyntax;
import offbox.annotate.Charge;
import offbox.annotate.SourceFinder;
import offbox.diagnostics.Progress;
import offbox.profile.Profile;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingSource;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import org.jspecify.annotations.Nullable;

/** Annotates the selected function, or without a selection the costliest, off the UI thread. */
final class SourceModel {
    /**
     * An answer.
     *
     * @param function {@link FunctionTable#NONE} if nothing is selected and no function has code
     * @param sheets null if the function has no code to speak of
     */
    record Result(Analysis analysis, int function, @Nullable AnnotationRowSets sheets) {}

    final ObjectProperty<AssemblySyntax> syntax = new SimpleObjectProperty<>(AssemblySyntax.INTEL);

    final BooleanProperty canGoBack = new SimpleBooleanProperty();

    /** A download or the like that the next result waits for, or "". */
    final StringProperty stage = new SimpleStringProperty("");

    private final RecordingState state;
    private final Consumer<Result> onResult;
    private final LatestJob job = new LatestJob();

    private final Deque<FunctionRef> trail = new ArrayDeque<>();
    private @Nullable Session session;

    SourceModel(RecordingState state, Consumer<Result> onResult) {
        this.onResult = onResult;
        this.state = state;
    }

    void update() {
        Analysis analysis = state.analysis();
        int selected = state.selection().function();
        Annotator annotator = session().annotator;
        AssemblySyntax spelling = syntax.get();
        Map<String, Path> picked = state.source().locatedSources();
        job.submit(
                () -> {
                    int function = selected != Selection.NOTHING ? selected : costliest(analysis);
                    boolean hasCode = function != FunctionTable.NONE && Annotator.canAnnotate(analysis, function);
                    return new Result(
                            analysis,
                            function,
                            hasCode
                                    ? AnnotationRowSets.of(annotator.annotate(analysis, function, spelling, picked))
                                    : null);
                },
                answer -> {
                    stage.set("");
                    onResult.accept(answer);
                });
    }

    /** The user has shown where a file is; its siblings are then looked for there too. */
    void locate(String recordedPath, Path file) {
        state.locateSource(recordedPath, file);
        state.addSourceFolder(SourceFinder.folderFor(recordedPath, file));
        update();
    }

    /** Selects a callee of the function on show. */
    void follow(Annotation from, Charge.Callee callee) {
        FunctionTable functions = from.analysis().functions();
        if (callee.function() != from.function()) {
            trail.push(functions.ref(from.function()));
            canGoBack.set(true);
            state.select(functions, callee.function());
        }
    }

    void goBack() {
        if (!trail.isEmpty()) {
            state.select(state.functions(), state.functions().find(trail.pop()));
            canGoBack.set(!trail.isEmpty());
        }
    }

    void close() {
        job.cancel();
        if (session != null) {
            session.end();
            session = null;
        }
    }

    private static int costliest(Analysis analysis) {
        for (CostRow row : analysis.table(Dimension.SYMBOL)) {
            if (row.function() != FunctionTable.NONE && Annotator.canAnnotate(analysis, row.function())) {
                return row.function();
            }
        }
        return FunctionTable.NONE;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing two profiles by value would walk all their tables.
    private Session session() {
        if (session == null || session.profile != state.profile() || !session.source.equals(state.source())) {
            close();
            session = new Session(state.profile(), state.source());
        }
        return session;
    }

    /** An annotator, for as long as the profile and its sources stay the same. */
    private final class Session implements Progress {
        final Profile profile;
        final RecordingSource source;
        final Annotator annotator;
        private volatile boolean ended;
        private volatile String reported = "";

        Session(Profile profile, RecordingSource source) {
            this.profile = profile;
            this.source = source;
            Path recording = source.isStandardInput() ? null : source.file();
            annotator = new Annotator(
                    profile,
                    new Annotator.Setup(recording, source.symbols(), source.sourceFolders(), System.getenv()),
                    this);
        }

        @Override
        public void report(String doing, double fraction) {
            if (!doing.equals(reported)) {
                reported = doing;
                BackgroundWork.later(() -> stage.set(job.busyProperty().get() ? doing + "…" : ""));
            }
        }

        @Override
        public boolean isCancelled() {
            return ended;
        }

        void end() {
            ended = true;
            BackgroundWork.execute(annotator::close);
        }
    }
}
