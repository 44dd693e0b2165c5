package offbox.viewer.shell;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.tree.FunctionSearch;
import offbox.viewer.state.PaneId;
import offbox.viewer.state.RecordingState;
import offbox.viewer.state.Selection;
import org.jspecify.annotations.Nullable;

/**
 * How a recording looks when it opens.
 *
 * @param pane as --view spells it; null for the one that was used last
 * @param selected the function to select, if any
 */
public record FirstView(
        Query query,
        @Nullable String pane,
        FunctionSearch search,
        @Nullable FunctionRef selected) {
    public static final FirstView DEFAULT = new FirstView(Query.DEFAULT, null, FunctionSearch.NONE, null);

    /** Reads what {@link #arguments} writes. The command line does that, as it owns the options. */
    public interface Parser {
        FirstView read(List<String> arguments);
    }

    /** What the user sees now. */
    static FirstView of(RecordingState state, PaneId pane) {
        Selection selection = state.selection();
        return new FirstView(
                state.query(),
                pane.optionName(),
                state.searchProperty().get(),
                selection.hasFunction() ? state.functions().ref(selection.function()) : null);
    }

    /** The options of the command line that give this view. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>(query.flags());
        if (!query.filter().setsIdleAside()
                && RecordingState.withIdleAside(query).filter().setsIdleAside()) {
            words.add("--with-idle");
        }
        if (!search.isEmpty() && search.problem() == null) {
            words.add("--search=" + search.text());
            words.addAll(search.regex() ? List.of("--regex") : List.of());
        }
        if (selected != null) {
            words.add("--select=" + selected.text());
        }
        if (pane != null) {
            words.addAll(List.of("--view", pane));
        }
        return words;
    }

    /** Turns an open recording to this view, as one step that can be undone. */
    void applyTo(RecordingState state) {
        state.ask(query);
        state.searchProperty().set(search);
        state.select(
                selected == null
                        ? Selection.NONE
                        : Selection.ofFunction(state.functions().find(selected)));
        PaneId.named(String.valueOf(pane)).ifPresent(state::show);
    }
}
