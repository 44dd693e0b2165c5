package offbox.viewer.shell;

import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.Query;
import offbox.analysis.tree.FunctionSearch;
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
}
