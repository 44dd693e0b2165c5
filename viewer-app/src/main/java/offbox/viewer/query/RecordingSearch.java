package offbox.viewer.query;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.query.Dimension;
import offbox.analysis.table.CostRow;
import offbox.analysis.tree.FunctionSearch;
import offbox.analysis.tree.FunctionTable;
import offbox.text.Units;
import offbox.viewer.jobs.LatestJob;
import offbox.viewer.state.RecordingState;

/** Connects a search field to a recording. */
final class RecordingSearch {
    private static final int MOST_COMPLETIONS = 8;

    private final RecordingState state;
    private final SearchField field;
    private final LatestJob job = new LatestJob();

    private RecordingSearch(RecordingState state) {
        this.state = state;
        field = new SearchField(state.searchProperty());
        field.setOnEnter(this::selectNextMatch);
        state.matchesProperty().addListener((property, old, matches) -> showShare(matches));
        state.analysisProperty().addListener((property, old, analysis) -> completeFrom(analysis));
        completeFrom(state.analysis());
    }

    static SearchField fieldFor(RecordingState state) {
        return new RecordingSearch(state).field;
    }

    private void showShare(FunctionSearch.Matches matches) {
        String share = matches.weight() == 0 ? "No match" : Units.percent(matches.weight(), matches.total());
        field.setResult(state.isSearching() ? share : "");
    }

    private void completeFrom(Analysis analysis) {
        field.setCompletions(text -> {
            List<String> names = found(analysis, new FunctionSearch(text, false)).stream()
                    .map(function -> analysis.functions().get(function).name())
                    .distinct()
                    .limit(MOST_COMPLETIONS)
                    .toList();
            return names.equals(List.of(text)) ? List.of() : names;
        });
    }

    private void selectNextMatch() {
        Analysis analysis = state.analysis();
        FunctionSearch search = state.searchProperty().get();
        job.submit(() -> found(analysis, search), functions -> {
            if (!functions.isEmpty()) {
                int next = (functions.indexOf(state.selection().function()) + 1) % functions.size();
                state.select(analysis.functions(), functions.get(next));
            }
        });
    }

    /** The functions with that very name first, and then the costliest. */
    private static List<Integer> found(Analysis analysis, FunctionSearch search) {
        BitSet matching = search.functionsIn(analysis.functions());
        return analysis.table(Dimension.SYMBOL).stream()
                .filter(row -> row.function() != FunctionTable.NONE && matching.get(row.function()))
                .sorted(Comparator.comparing((CostRow row) ->
                                analysis.functions().get(row.function()).name().equals(search.text()))
                        .thenComparingLong(CostRow::total)
                        .reversed())
                .map(CostRow::function)
                .toList();
    }
}
