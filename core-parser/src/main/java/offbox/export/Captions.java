package offbox.export;

import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.query.Measure;

/** The line under the title of a report or a graph. */
public final class Captions {
    private Captions() {}

    /** What 100 % is, and the filters and transforms that led to it: "cpu-clock: 1.20 s in 1,199 samples, --tid 7". */
    public static String of(Analysis analysis) {
        Measure measure = analysis.measure();
        String total = measure.describe(analysis.total());
        String text = (measure.countsRows() && measure.eventName() != null ? measure.eventName() : measure.label())
                + ": " + total
                + (measure.countsRows()
                        ? ""
                        : " in " + measure.describeRows(analysis.rows().size()));
        List<String> flags = analysis.query().withCost(null).withEvent(null).flags();
        return flags.isEmpty() ? text : text + ", with " + Escape.shell(flags);
    }
}
