package offbox.viewer.tree;

import offbox.analysis.counters.Reading;
import offbox.analysis.query.Measure;

/** A row of the call tree or of a table of functions. */
public interface CostLine extends FunctionLine {
    Measure measure();

    long self();

    long total();
    /** The cost that is 100 %. */
    long whole();
    /** What one of the {@link offbox.analysis.counters.Counters#measures} beside the cost counted here. */
    Reading reading(int measure);
}
