package offbox.viewer.tree;

import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;

/** A row of the call tree or of a table of functions. */
public interface CostLine extends FunctionLine {
    Measure measure();

    long self();

    long total();
    /** The cost that is 100 %. */
    long whole();
    /** The total of one of {@link offbox.analysis.Analysis#otherEvents()}. */
    long otherTotal(int event);
}
