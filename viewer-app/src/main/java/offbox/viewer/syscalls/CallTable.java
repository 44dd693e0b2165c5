package offbox.viewer.syscalls;

import javafx.scene.Node;
import javafx.scene.control.TableView;
import offbox.analysis.intervals.Intervals;

/** A table of the chosen calls of one profile. */
sealed interface CallTable permits StatisticsTable, CallList {
    TableView<?> view();

    /** The table, with whatever stands around it. */
    default Node node() {
        return view();
    }

    /** Sorts in the background, and then shows the rows. */
    void show(Intervals calls);
}
