package offbox.viewer.tree;

import offbox.analysis.tree.FunctionTable;

/** A row of a table that is about a function. */
public interface FunctionLine {
    /** What the row was worked out from, which may be a moment older than the shared state. */
    FunctionTable functions();
    /** An id of those functions, or {@link FunctionTable#NONE}. */
    int function();
}
