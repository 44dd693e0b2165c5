package offbox.viewer.intervals;

import javafx.scene.Node;
import javafx.scene.control.TableView;
import offbox.analysis.rows.SelectedIntervals;

/** A table of the chosen calls of one profile. */
sealed interface IntervalListing permits StatisticsTable, IntervalList {
    TableView<?> view();

    /** The table, with whatever stands around it. */
    default Node node() {
        return view();
    }

    /** Sorts in the background, and then shows the rows. */
    void show(SelectedIntervals calls);
}
