package offbox.viewer.tree;

import offbox.analysis.Analysis;

/** A row of the call tree or of a table of functions. */
public interface CostLine {
    /** What the row was worked out from, which may be a moment older than the shared state. */
    Analysis analysis();

    /** An id of that analysis's functions, or {@link offbox.analysis.tree.FunctionTable#NONE}. */
    int function();

    long self();

    long total();

    /** The cost that is 100 %. */
    long whole();

    /** The total of one of {@link Analysis#otherEvents()}. */
    long otherTotal(int event);
}
