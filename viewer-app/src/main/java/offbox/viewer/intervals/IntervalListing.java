package offbox.viewer.intervals;

import javafx.scene.Node;
import javafx.scene.control.TableView;
import offbox.analysis.query.Query;
import offbox.analysis.rows.SelectedIntervals;

/** A table of the chosen calls of one profile. */
interface IntervalListing {
    TableView<?> view();

    /** The table, with whatever stands around it. */
    default Node node() {
        return view();
    }

    /** Sorts in the background, and then shows the rows, which are those that pass the query. */
    void show(SelectedIntervals calls, Query query);
}
