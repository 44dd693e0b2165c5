package offbox.viewer.overview;

import java.util.Set;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Measure;
import offbox.analysis.query.ThreadFilter;
import offbox.analysis.tree.FunctionTable;
import offbox.diagnostics.Diagnostic;
import offbox.profile.Function;
import offbox.profile.RecordedThread;
import offbox.profile.StackQuality;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import org.jspecify.annotations.Nullable;

/** What the overview says, and where each of its rows leads. */
final class OverviewModel {
    final ObjectProperty<@Nullable RecordingSummary> summary = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Leaders> leaders = new SimpleObjectProperty<>();

    final RecordingState state;
    private final LatestJob summaryJob = new LatestJob();
    private final LatestJob leadersJob = new LatestJob();

    OverviewModel(RecordingState state) {
        this.state = state;
    }

    void summarize() {
        Analyzer analyzer = state.analyzer();
        summaryJob.submit(() -> new RecordingSummary(analyzer), summary::set);
    }

    void rank() {
        Analysis analysis = state.analysis();
        leadersJob.submit(() -> Leaders.of(analysis), leaders::set);
    }

    void openFunction(FunctionTable functions, int function) {
        state.select(functions, function);
        state.show(PaneId.FUNCTIONS);
    }

    /** Goes to its hottest function, or to the Symbols pane if it was not found. */
    void openBinary(Leaders from, int binary) {
        Integer hottest = from.hottestOfBinary().get(binary);
        if (hottest != null
                && binary >= 0
                && from.analysis().profile().binaries().get(binary).status().usable()) {
            openFunction(from.analysis().functions(), hottest);
        } else {
            state.show(PaneId.SYMBOLS);
        }
    }

    void openThread(RecordedThread thread) {
        state.update(query -> query.withThreads(ThreadFilter.ALL.withTids(Set.of(thread.tid()))));
        state.show(PaneId.FLAME);
    }

    void openCost(Measure measure) {
        if (!measure.equals(state.analysis().measure())) {
            state.update(query -> query.withMeasure(measure));
        }
        state.show(PaneId.listing(measure.cost().intervals()).orElse(PaneId.FLAME));
    }

    /** Stacks with holes are found in the flame graph by their markers. */
    void openQuality(StackQuality quality) {
        switch (quality) {
            case CUT, STOPPED -> selectMarker(Function.INCOMPLETE);
            case GAPS -> selectMarker(Function.GAP);
            case COMPLETE, REPAIRED, RECORDED -> {}
        }
        state.show(PaneId.FLAME);
    }

    void openDiagnostic(Diagnostic diagnostic) {
        switch (diagnostic.topic()) {
            case SYMBOLS -> state.show(PaneId.SYMBOLS);
            case STACKS -> openQuality(StackQuality.CUT);
            case RECORDING, PERIODS -> state.show(PaneId.HEATMAP);
        }
    }

    private void selectMarker(Function marker) {
        int function = state.profile().stacks().functions().indexOf(marker);
        if (function >= 0) {
            state.select(state.functions(), function);
        }
    }
}
